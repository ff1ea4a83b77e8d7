#pragma once

#include <QDialog>

#include "core/desk/player_setup.h"
#include "core/view/battle_view.h"

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QLineEdit;

namespace adjutant::ui {

/// Asks who is playing, and with what.
class PlayerSetupDialog : public QDialog {
public:
    PlayerSetupDialog(const BattleView& view, PlayerSetup setup, QWidget* parent);

    PlayerSetup setup() const;
    void accept() override;

private:
    QWidget* make_names(const BattleView& view);
    void follow_choice();

    PlayerSetup setup_;
    QButtonGroup* who_;
    QCheckBox* map_ = nullptr;
    PerSide<QCheckBox*> app_dice_{};
    QCheckBox* app_cards_ = nullptr;
    QComboBox* measure_ = nullptr;
    QComboBox* level_ = nullptr;
    QComboBox* temper_ = nullptr;
    std::vector<std::pair<BrigadeId, QLineEdit*>> names_;
};

}  // namespace adjutant::ui
