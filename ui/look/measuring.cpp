#include "ui/look/measuring.h"

#include <QCoreApplication>
#include <QPointer>
#include <QWidget>
#include <map>

namespace adjutant::ui {
namespace {

Measure present_measure;
std::vector<std::string> names_spared;

class MeasureKeeper : public QObject {
public:
    MeasureKeeper() : QObject(QCoreApplication::instance()) { parent()->installEventFilter(this); }

    void keep(const QWidget* window, Measure measure) {
        if (measures_.insert_or_assign(window, measure).second)
            connect(window, &QObject::destroyed, this, [this, window] { measures_.erase(window); });
    }

protected:
    bool eventFilter(QObject* watched, QEvent* /*event*/) override {
        for (const QObject* owner = watched; owner != nullptr; owner = owner->parent()) {
            if (const auto found = measures_.find(owner); found != measures_.end()) {
                present_measure = found->second;
                break;
            }
        }
        return false;
    }

private:
    std::map<const QObject*, Measure> measures_;
};

}  // namespace

Measure measure_in_force() {
    return present_measure;
}

const std::vector<std::string>& spared_names() {
    return names_spared;
}

void use_measure(Measure measure, const QWidget* window) {
    static QPointer<MeasureKeeper> keeper;
    present_measure = measure;
    if (window == nullptr) return;
    if (keeper == nullptr) keeper = new MeasureKeeper;
    keeper->keep(window, measure);
}

void use_measure_of(const Battle& battle, const QWidget* window) {
    use_measure(battle.measure, window);
    for (std::string& name : measured_names(battle)) {
        if (std::ranges::count(names_spared, name) == 0) names_spared.push_back(std::move(name));
    }
}

}  // namespace adjutant::ui
