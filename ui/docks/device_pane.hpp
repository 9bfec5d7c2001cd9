#pragma once

#include <QWidget>

#include "core/experiment/device.hpp"

class QComboBox;
class QLabel;
class QTreeWidget;

namespace weft::ui {

/// Picks the device for the next run, and lists what the worker knows about it.
class DevicePane : public QWidget {
    Q_OBJECT

public:
    /// `chosen` is "auto", "cpu", "cuda" or "cuda:N".
    explicit DevicePane(const QString& chosen);

    void showSurvey(const DeviceSurvey& survey);

    [[nodiscard]] QSize sizeHint() const override { return {300, 300}; }

signals:
    void deviceChosen(const QString& device);

private:
    [[nodiscard]] const DeviceInfo* describedDevice() const;
    void showFacts();

    DeviceSurvey survey_;
    QComboBox* picker_;
    QLabel* note_;
    QTreeWidget* facts_;
};

}  // namespace weft::ui
