# libweft is a client of `weft worker`. The few parts of core that a client needs are compiled again for it, so that
# the rest need not be position-independent, and a user needs none of their headers or libraries to build.
set(client_sources
  cli/settings.cpp
  data/table.cpp data/unicode.cpp
  experiment/exact_integer.cpp experiment/experiment_file.cpp experiment/experiment_text.cpp experiment/json_text.cpp
  experiment/parameter_path.cpp experiment/parameter_text.cpp experiment/registry.cpp experiment/run_job.cpp
  experiment/scene_fault.cpp
  worker/client.cpp worker/codec.cpp worker/frame_codec.cpp)
get_target_property(io_sources weft_io SOURCES)
list(TRANSFORM io_sources PREPEND io/)
list(APPEND client_sources ${io_sources})
list(TRANSFORM client_sources PREPEND ${PROJECT_SOURCE_DIR}/core/)

add_library(weft_api SHARED result.cpp run.cpp worker_program.cpp ${client_sources})
add_library(Weft::Weft ALIAS weft_api)
add_dependencies(weft_api weft)
target_include_directories(weft_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(weft_api INTERFACE cxx_std_17)
target_link_libraries(weft_api PRIVATE weft_settings fmt::fmt GMP::gmpxx nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
set_target_properties(weft_api PROPERTIES
  OUTPUT_NAME weft
  EXPORT_NAME Weft
  VERSION ${PROJECT_VERSION}
  SOVERSION 0  # not the release's number: a program that is linked already must still find it
  DEFINE_SYMBOL WEFT_BUILDS_API
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(LINUX)
  # A source that is missing above fails this link, and not a user's.
  target_link_options(weft_api PRIVATE
    LINKER:--no-undefined LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

file(RELATIVE_PATH programs ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set_source_files_properties(worker_program.cpp PROPERTIES COMPILE_DEFINITIONS
  "WEFT_PROGRAMS_FOLDER=\"${programs}\";WEFT_PROGRAM_NAME=\"weft${CMAKE_EXECUTABLE_SUFFIX}\"")
set_source_files_properties(../core/experiment/run_job.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
