#pragma once

#include <QDialog>

#include "core/desk/company.h"
#include "core/view/battle_view.h"

class QButtonGroup;
class QCheckBox;
class QLineEdit;

namespace adjutant::ui {

/// Asks who is playing, and with what.
class CompanyDialog : public QDialog {
public:
    CompanyDialog(const BattleView& view, Company company, QWidget* parent);

    Company company() const;

private:
    QWidget* make_names(const BattleView& view);
    void follow_choice();

    Company company_;
    QButtonGroup* who_;
    QCheckBox* map_ = nullptr;
    PerSide<QCheckBox*> app_dice_{};
    QCheckBox* app_cards_ = nullptr;
    std::vector<std::pair<BrigadeId, QLineEdit*>> names_;
};

}  // namespace adjutant::ui
