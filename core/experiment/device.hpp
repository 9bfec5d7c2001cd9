#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

namespace weft {

struct DeviceFact {
    std::string key;    ///< for scripts: "compute_capability"
    std::string label;  ///< for people: "Compute capability"
    std::string value;  ///< with its unit
};

struct DeviceInfo {
    std::string id;  ///< "cpu" or "cuda:N"
    std::string name;
    std::string whyUnusable;  ///< empty if runs can use it
    std::vector<DeviceFact> facts;
};

struct DeviceSurvey {
    std::vector<DeviceInfo> devices;
    std::string whyNoGpu;  ///< empty if a listed GPU is usable
};

/// Where a run computes. A GPU carries one back end for each kind of experiment that it speeds up.
class Device {
public:
    explicit Device(std::string id = "cpu") : id_(std::move(id)) {}

    [[nodiscard]] const std::string& id() const { return id_; }

    template <class Backend>
    void provide(std::shared_ptr<const Backend> backend) {
        backends_[typeid(Backend)] = std::move(backend);
    }

    /// Null on the CPU, where a kind uses its own back end.
    template <class Backend>
    [[nodiscard]] const Backend* find() const {
        const auto found = backends_.find(typeid(Backend));
        return found == backends_.end() ? nullptr : static_cast<const Backend*>(found->second.get());
    }

private:
    std::string id_;
    std::map<std::type_index, std::shared_ptr<const void>> backends_;
};

/// The machine's GPUs. `gpu/` implements it, and `app/` hands it to the core.
class Gpus {
public:
    virtual ~Gpus() = default;
    /// Never throws: a missing driver or card is explained in the survey.
    [[nodiscard]] virtual DeviceSurvey survey() const = 0;
    /// `index` is the N of a usable "cuda:N". With `checkEachLaunch`, a fault is pinned on a single kernel.
    [[nodiscard]] virtual Device open(int index, bool checkEachLaunch) const = 0;
};

}  // namespace weft
