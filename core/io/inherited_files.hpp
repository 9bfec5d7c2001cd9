#pragma once

namespace weft {

/// For a child between its fork and its program, on POSIX: the program will get no open file but the standard
/// three. Without a session bus, D-Bus tries to start one and waits for a pipe to close, so a child of the
/// window that held that pipe would hang it.
void withholdInheritedFiles();

}  // namespace weft
