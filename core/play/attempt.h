#pragma once

#include "core/engine/order.h"
#include "core/engine/sheet.h"
#include "core/engine/step.h"
#include "core/history/session.h"
#include "core/play/question.h"

namespace adjutant {

/// How much the app answers by itself. The computer always makes its own decisions and secret throws.
enum class Pilot : std::uint8_t {
    nothing,
    app_dice,  ///< The throws of a side that has left its dice to the app.
    all_dice,
    everything,  ///< The computer plays both sides.
};

/// Something that the step settled on its way, which the game master may overrule.
struct Settled {
    Question question;
    std::string value;
    bool assumed = false;  ///< By the map or the rules. Otherwise it was answered.
};

/// Something that the step passed over, which a key goes into.
struct Offer {
    char key = 0;
    std::string label;
    std::string fingerprint;
    bool open = true;  ///< No throw or decision has been made since.
};

/// What the desk shows above the question.
struct Page {
    std::string topic;
    std::string heading;
    std::optional<Side> secret_of;
    std::vector<UnitId> involved;
    std::vector<WorkingLine> working;
    std::vector<Grid> charts;
    std::vector<Overlay> overlays;
    std::optional<Forecast> forecast;
    std::vector<Outcome> since_forecast;
};

/// A step, run on a copy of the battle for as far as its answers go.
struct Attempt {
    Battle battle;
    StepRecord record;                 ///< Its answers are those that were used, in the order given.
    std::optional<Question> question;  ///< What it stopped at. Without one, the step is finished.
    std::vector<Answer> answers;       ///< All that it was given, and then those that the app added.
    Page page;
    std::vector<Settled> settled;
    std::vector<Offer> offers;
};

Attempt attempt(const Session& session, const Order& order, std::vector<Answer> answers, Pilot pilot);

/// The app's throw for the question at which `so_far` stopped. It depends on the seed, the step and the throw's place
/// in it, so taking it back and asking again gives the same dice.
Answer app_throw(const Session& session, const Question& question, const StepRecord& so_far);

/// Whether it is one of the game master's own, which the rules have no say in.
bool is_overrule(ActionId action);

}  // namespace adjutant
