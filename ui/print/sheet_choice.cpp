#include "ui/print/sheet_choice.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QSettings>
#include <set>

#include "core/report/service_record.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

QString digest_of(const std::string& text) {
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).first(8).toHex();
}

/// A digest of each sheet of one battle, as it was last printed.
class PrintedSheets {
public:
    PrintedSheets(const Session& session, Viewer viewer)
        : settings_(QSettings::defaultFormat(), QSettings::UserScope, QCoreApplication::organizationName(), "printed"),
          battle_(digest_of(std::to_string(session.saved().seed) + session.saved().rules + session.saved().scenario)),
          viewer_(viewer),
          digests_(settings_.value(battle_).toMap()) {}

    bool has_changed(const BrigadeSheet& sheet) const {
        return digests_.value(key_of(sheet)) != digest_of(gist_of(sheet));
    }
    bool has_changed(const BrigadeSheet& sheet, const UnitSheet& unit) const {
        return digests_.value(key_of(sheet, &unit)) != digest_of(gist_of(unit));
    }

    void remember(std::span<const BrigadeSheet> sheets) {
        for (const BrigadeSheet& sheet : sheets) {
            digests_[key_of(sheet)] = digest_of(gist_of(sheet));
            for (const UnitSheet& unit : sheet.units) digests_[key_of(sheet, &unit)] = digest_of(gist_of(unit));
        }
        settings_.setValue(battle_, digests_);
    }

private:
    /// The enemy's copy of a sheet is another piece of paper than its owner's.
    QString key_of(const BrigadeSheet& sheet, const UnitSheet* unit = nullptr) const {
        const int command = sheet.brigade ? sheet.brigade->value : -1 - static_cast<int>(sheet.side);
        return (viewer_.knows(sheet.side) ? "" : "public ") +
               (unit ? "u" + QString::number(unit->number.value) : "b" + QString::number(command));
    }

    QSettings settings_;
    QString battle_;
    Viewer viewer_;
    QVariantMap digests_;
};

void keep_changed(std::vector<BrigadeSheet>& sheets, const PrintedSheets& printed, SheetSize size) {
    const auto is_current = [&printed](const BrigadeSheet& sheet) {
        return !printed.has_changed(sheet) && std::ranges::none_of(sheet.units, [&](const UnitSheet& unit) {
            return printed.has_changed(sheet, unit);
        });
    };
    PerSide<bool> changed;
    for (const BrigadeSheet& sheet : sheets) changed[sheet.side] = changed[sheet.side] || !is_current(sheet);
    std::erase_if(sheets, [&](const BrigadeSheet& sheet) {
        return size == SheetSize::side ? !changed[sheet.side] : is_current(sheet);
    });
    if (size != SheetSize::card) return;
    for (BrigadeSheet& sheet : sheets) {
        std::erase_if(sheet.units, [&](const UnitSheet& unit) { return !printed.has_changed(sheet, unit); });
        sheet.heading_wanted = printed.has_changed(sheet);
    }
}

}  // namespace

std::vector<BrigadeSheet> chosen_sheets(const Session& session, const PrintRequest& request) {
    Position position = request.fresh ? session.position_at(0) : session.position();
    if (request.fresh) {
        // A regiment that was hidden at set-up is still a secret on a fresh sheet.
        for (Unit& unit : position.battle.units) {
            if (session.battle().units.has(unit.id)) unit.hidden = session.battle()[unit.id].hidden;
        }
    }
    std::vector<BrigadeSheet> sheets = sheets_of(position.battle, *position.rules, request.viewer);
    if (!request.fresh) add_service(sheets, session, request.viewer);
    const std::set wanted(request.units.begin(), request.units.end());
    for (BrigadeSheet& sheet : sheets)
        std::erase_if(sheet.units,
                      [&](const UnitSheet& unit) { return !wanted.empty() && !wanted.contains(unit.number); });
    std::erase_if(sheets, [](const BrigadeSheet& sheet) { return sheet.units.empty(); });
    if (request.only_changed) keep_changed(sheets, PrintedSheets(session, request.viewer), request.size);
    return sheets;
}

void remember_printed(const Session& session, Viewer viewer, std::span<const BrigadeSheet> sheets) {
    PrintedSheets(session, viewer).remember(sheets);
}

}  // namespace adjutant::ui
