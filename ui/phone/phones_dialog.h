#pragma once

#include <QDialog>

#include "ui/phone/phone_server.h"

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;

namespace adjutant::ui {

class DrawingView;

/// Turns the phones' server on and off, and shows each seat's code and whether it is taken.
class PhonesDialog : public QDialog {
public:
    using MakeSite = std::function<std::unique_ptr<phone::Site>()>;

    /// `server` is null while it is off, and outlives this.
    PhonesDialog(MakeSite make_site, std::unique_ptr<PhoneServer>& server, Viewer viewer, QWidget* parent);

    std::function<void()> on_started;
    std::function<void()> on_print;  ///< Without it, printing is not offered.

private:
    void list_networks();
    void toggle();
    void revoke();
    void refresh();
    std::optional<phone::Invitation> chosen() const;

    MakeSite make_site_;
    std::unique_ptr<PhoneServer>& server_;
    Viewer viewer_;
    std::vector<phone::Invitation> invitations_;
    QComboBox* network_;
    QPushButton* switch_ = nullptr;
    QPushButton* revoke_ = nullptr;
    QPushButton* print_ = nullptr;
    QListWidget* seats_;
    DrawingView* code_;
    QLabel* url_;
    QLabel* status_;
};

}  // namespace adjutant::ui
