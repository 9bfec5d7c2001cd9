#include "ui/docks/device_pane.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include "ui/common/text.hpp"
#include "ui/common/theme.hpp"

namespace weft::ui {

DevicePane::DevicePane(const QString& chosen)
    : picker_(new QComboBox), note_(new QLabel), facts_(new QTreeWidget) {
    picker_->setObjectName("devicePicker");
    picker_->setAccessibleName("Device");
    picker_->setToolTip("Where runs compute. Choosing restarts the run.");
    picker_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker_->addItem("Automatic", "auto");
    if (chosen != "auto") picker_->addItem(chosen, chosen);
    picker_->setCurrentIndex(picker_->count() - 1);
    connect(picker_, &QComboBox::activated, this, [this] {
        showFacts();
        const DeviceInfo* device = describedDevice();
        if (device == nullptr || device->whyUnusable.empty())
            emit deviceChosen(picker_->currentData().toString());
    });

    note_->setText("Looking for devices…");
    note_->setTextFormat(Qt::PlainText);
    note_->setWordWrap(true);
    theme::setTextColour(*note_, &theme::Colours::dimText);

    facts_->setObjectName("deviceFacts");
    facts_->setColumnCount(2);
    facts_->setHeaderHidden(true);
    facts_->setRootIsDecorated(false);
    facts_->setAlternatingRowColors(true);
    facts_->setFrameShape(QFrame::NoFrame);
    facts_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* top = new QVBoxLayout;
    top->setContentsMargins(6, 6, 6, 6);
    top->setSpacing(6);
    top->addWidget(picker_);
    top->addWidget(note_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(facts_, 1);
    theme::onChange(*this, [this] { showFacts(); });
}

void DevicePane::showSurvey(const DeviceSurvey& survey) {
    survey_ = survey;
    const QVariant chosen = picker_->currentData();
    picker_->clear();
    picker_->addItem("Automatic", "auto");
    for (const DeviceInfo& device : survey_.devices) {
        const QString text = toQt(device.id + ": " + device.name);
        picker_->addItem(device.whyUnusable.empty() ? text : text + " (unusable)", toQt(device.id));
    }
    if (picker_->findData(chosen) < 0) picker_->addItem(chosen.toString(), chosen);
    picker_->setCurrentIndex(picker_->findData(chosen));
    showFacts();
}

/// "auto" and "cuda" stand for the first usable GPU, or else the CPU.
const DeviceInfo* DevicePane::describedDevice() const {
    const std::string chosen = picker_->currentData().toString().toStdString();
    for (const DeviceInfo& device : survey_.devices) {
        if (device.id == chosen) return &device;
    }
    for (const DeviceInfo& device : survey_.devices) {
        if (device.id != "cpu" && device.whyUnusable.empty()) return &device;
    }
    return survey_.devices.empty() ? nullptr : &survey_.devices.front();
}

void DevicePane::showFacts() {
    const DeviceInfo* device = describedDevice();
    if (device == nullptr) return;
    QString note;
    if (!survey_.whyNoGpu.empty()) note = "No GPU: " + toQt(survey_.whyNoGpu);
    if (!device->whyUnusable.empty()) note = "Runs cannot use it: " + toQt(device->whyUnusable);
    note_->setText(note);
    note_->setVisible(!note.isEmpty());

    facts_->clear();
    const auto addFact = [this](const QString& label, const QString& value) {
        auto* item = new QTreeWidgetItem(facts_, {label, value});
        item->setForeground(0, theme::colours().dimText);
        item->setToolTip(1, plainTooltip(value));
        item->setSizeHint(1, {0, fontMetrics().height() + 4});
    };
    addFact("Name", toQt(device->name));
    for (const DeviceFact& fact : device->facts) {
        if (fact.key != "name") addFact(toQt(fact.label), toQt(fact.value));
    }
}

}  // namespace weft::ui
