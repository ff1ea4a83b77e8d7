// Whose view the laptop shows. Between any two, it passes through a screen that has no secrets.
#include "core/desk/desk.h"

namespace adjutant {

/// A person who plays against the computer should not see its secrets, nor one player the other's.
void Desk::follow_player_setup() {
    const Battle& real = session().battle();
    const Viewer usual = real.sides.first.computer != real.sides.second.computer
                             ? Viewer::of(real.sides.first.computer ? Side::second : Side::first)
                         : real.umpired ? Viewer::umpire()
                                        : Viewer::everyone();
    if (std::exchange(usual_viewer_, usual) != usual) change_viewer(usual);
}

void Desk::change_viewer(Viewer viewer) {
    seat_.viewer = viewer;
    home_ = awaited_ = std::nullopt;
    picked_.reset();
}

void Desk::pass_laptop(Viewer viewer) {
    change_viewer(Viewer::everyone());
    if (viewer != Viewer::everyone()) awaited_ = viewer;
}

bool Desk::must_hide_secrets() {
    if (seat_.viewer == Viewer::everyone()) return false;
    if (!seat_.viewer.may_see(dialog_.secret_of)) {
        if (!home_) home_ = seat_.viewer;
        return true;
    }
    if (home_ == seat_.viewer) home_.reset();
    return home_ && !detour_ && dialog_.secret_of != seat_.viewer.side();
}

void Desk::show_handing_over() {
    if (seat_.viewer != Viewer::everyone()) return;
    const std::optional<Side> keeper = dialog_.secret_of;
    if (!keeper && !awaited_ && home_ == Viewer::everyone()) home_.reset();
    const std::optional<Viewer> next = awaited_ ? awaited_ : keeper ? Viewer::of(*keeper) : home_;
    if (!next) return;

    const std::string section = dialog_.prompt.section;
    const std::string person = next->side() ? battle()[*next->side()].name : "the game master";
    dialog_ = {};
    dialog_.secret_of = keeper;
    dialog_.prompt = {.section = section,
                      .side = next->side(),
                      .title = "Hand the laptop to " + person,
                      .detail = "Nothing secret is on the screen now. Everyone else looks away.",
                      .topic = "Secrets"};
    dialog_.choice('V', "Show the view of " + person, [this, next = *next, for_secret = keeper && !awaited_] {
        if (for_secret && !home_) home_ = Viewer::everyone();
        seat_.viewer = next;
        awaited_.reset();
    });
    // Taking an answer back would show it.
    dialog_.quiet_key(keys::backspace, [] {});
}

}  // namespace adjutant
