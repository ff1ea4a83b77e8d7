#include "core/phone/posts.h"

#include <algorithm>

#include "core/desk/fitted_move.h"
#include "core/engine/sequence.h"
#include "core/model/limits.h"
#include "core/play/game/authority.h"
#include "core/play/game/legal_orders.h"
#include "core/play/questions/form.h"
#include "core/view/known.h"

namespace adjutant::phone {
namespace {

using Status = Receipt::Status;

Battle known_by(const Session& session, const Seat& seat) {
    return known_to(session.battle(), session.rules().declaration(), seat.viewer);
}

UnitId unit_numbered(const Battle& known, UnitNumber number) {
    if (const std::optional<UnitId> id = find_unit(known, number)) return *id;
    throw Rejection(Status::malformed, "There is no such unit.");
}

ActionId action_keyed(const Session& session, std::string_view key) {
    const std::optional<ActionId> action = session.rules().declaration().action(key);
    if (action && (action->value >= actions::first_own || action == actions::place)) return *action;
    throw Rejection(Status::malformed, "There is no such order.");
}

double bounded(const Json& number, double most) {
    if (const auto value = number.get<double>(); value >= -most && value <= most) return value;
    throw Rejection(Status::malformed, "A number is too large.");
}

int whole(const Json& number) {
    constexpr double most = 10'000'000;
    return static_cast<int>(bounded(number, most));
}

Order order_in(const Json& body, const Session& session, const Battle& known) {
    const auto unit_at = [&](const Json& number) { return unit_numbered(known, UnitNumber(whole(number))); };
    const auto pose_at = [](const Json& to) {
        const auto along = [&](const char* axis) { return inches(bounded(to.at(axis), limits::table_inches)); };
        return Pose{{along("x"), along("y")}, Facing(whole(to.at("facing")))};
    };
    Order order{action_keyed(session, body.at("action").get<std::string>())};
    if (body.contains("unit")) order.unit = unit_at(body["unit"]);
    if (body.contains("target")) order.target = unit_at(body["target"]);
    if (!body.contains("to") || !order.unit || !known.uses_map) return order;
    order.to = pose_at(body["to"]);
    for (const Json& other : body.value("others", std::vector<Json>()))
        order.others.push_back({unit_at(other.at("unit")), pose_at(other.at("to"))});
    return order;
}

/// One post, with the token that keeps it from being carried out twice.
class Post {
public:
    Post(Session& session, const Seat& seat, const Json& body)
        : session_(session), seat_(seat), body_(body), token_('#' + body.at("id").get<std::string>()) {}

    bool is_repeat() const { return session_.accepted_as(seat_.name, token_).has_value(); }

    Receipt enter() const { return submit({commands::Enter{body_.at("line").get<std::string>()}}); }

    Receipt answer() const {
        const Question question = question_named();
        std::vector answers{body_.contains("typed") ? typed_answer(question) : pressed_answer()};
        answers[0].key = body_.at("key").get<std::string>();
        if (question.kind == Question::Kind::ready) answers.clear();
        if (question.step != StepId()) return submit({commands::Continue{question.step, std::move(answers)}});
        return submit({commands::Begin{question.order, std::move(answers), {}, question.occurrence}});
    }

    Receipt begin() const {
        require_moment();
        if (has_order_under_way(session_, seat_))
            throw Rejection(Status::stale, "Your last order is still waiting for an answer.");
        const Battle known = known_by(session_, seat_);
        return submit({commands::Begin{fitted_move(order_in(body_, session_, known), known, session_.rules()).order}});
    }

    Receipt take_back() const {
        if (body_.contains("step")) return submit({commands::TakeBack{question_named().step}});
        const std::optional<LastEntry> last = to_take_back(session_, seat_);
        if (!last)
            throw Rejection(Status::stale,
                            "Play has built on it, or has shown you something new. Ask the game master.");
        return submit({commands::TakeBack{last->step}});
    }

    Receipt cancel() const { return submit({commands::Drop{question_named().step}}); }

    Receipt tick() const {
        commands::Tick done;
        const bool all = !body_.contains("text");
        for (const JobRow& row : jobs_of(session_, seat_)) {
            if (all || (done.jobs.empty() && body_["text"] == in_measure(row.whole(), session_.battle().measure,
                                                                         measured_names(session_.battle()))))
                std::ranges::copy(row.jobs, std::back_inserter(done.jobs));
        }
        return submit({done});
    }

    Receipt finish() const {
        require_moment();
        return submit({commands::Finish{body_.value("finished", true)}});
    }

    /// It changes nothing in the battle, and must still get the same reply if it comes again.
    Receipt call() const { return submit({commands::Tick{}}); }

private:
    Receipt submit(Command command) const {
        command.token = token_;
        return Game(session_).submit(seat_, command);
    }

    void require_moment() const {
        if (body_.at("moment") != moment_name(session_.battle()))
            throw Rejection(Status::stale, "The battle has moved on.");
    }

    Answer pressed_answer() const {
        const auto source = from_key<Source>(source_keys, body_.at("source").get<std::string>());
        if (!source || *source == Source::computer || *source == Source::overruled || *source == Source::insisted)
            throw Rejection(Status::malformed, "That is not a kind of answer.");
        Answer answer{.source = *source};
        for (const Json& value : body_.at("values").get<std::vector<Json>>()) answer.values.push_back(whole(value));
        return answer;
    }

    /// What was typed into an entry of the question, or of a fact that it presumes.
    Answer typed_answer(const Question& question) const {
        const Battle known = known_by(session_, seat_);
        const QuestionForm form = form_for(question, known, session_.rules().declaration(), seat_);
        const auto fact = std::ranges::find(form.facts, body_.at("key").get<std::string>(), &Presumed::key);
        const std::vector<Entry>& entries = (fact != form.facts.end() ? fact->controls : form.controls).entries;
        const auto entry = std::ranges::find(
            entries, from_key<Entry::Kind>(entry_keys, body_.at("entry").get<std::string>()), &Entry::kind);
        if (entry == entries.end()) throw Rejection(Status::stale, "That is no longer asked.");
        std::string typed = body_.at("typed").get<std::string>();
        if (entry->kind == Entry::Kind::text) return {.text = std::move(typed)};
        // A number pad may have only one sign to part numbers with.
        if (entry->kind != Entry::Kind::length && entry->kind != Entry::Kind::number)
            std::ranges::replace_if(typed, [](char sign) { return sign == ' ' || sign == '.' || sign == '-'; }, ',');
        Reading reading = read_entry(*entry, {typed, true}, known);
        if (reading.state != Reading::State::complete)
            throw Rejection(Status::malformed, reading.why.empty() ? "Type the answer first." : reading.why);
        return entry->answer(std::move(reading.values));
    }

    /// Of the step that is named: the one with the key that is named, or else its first.
    Question question_named() const {
        const Battle known = known_by(session_, seat_);
        std::vector<Question> asked = questions_for(session_, seat_);
        std::erase_if(asked, [&](const Question& each) {
            return body_.at("step") != step_name(each, known, session_.rules().declaration());
        });
        if (asked.empty()) throw Rejection(Status::stale, "That is no longer asked.");
        const auto keyed =
            std::ranges::find(asked, body_.value("key", ""), [](const Question& each) { return each.request.key; });
        return std::move(keyed != asked.end() ? *keyed : asked.front());
    }

    Session& session_;
    const Seat& seat_;
    const Json& body_;
    std::string token_;
};

}  // namespace

std::optional<Receipt> carry_out_post(Session& session, const Seat& seat, std::string_view route, const Json& body) {
    static const std::map<std::string_view, Receipt (Post::*)() const> routes{
        {"enter", &Post::enter},         {"answer", &Post::answer}, {"begin", &Post::begin},
        {"take-back", &Post::take_back}, {"cancel", &Post::cancel}, {"tick", &Post::tick},
        {"finish", &Post::finish},       {"call", &Post::call}};
    const auto found = routes.find(route);
    if (found == routes.end()) return std::nullopt;
    const Post post(session, seat, body);
    if (seat.role == Seat::Role::spectator) throw Rejection(Status::forbidden, "A spectator only watches.");
    return post.is_repeat() ? Receipt() : (post.*found->second)();
}

Json move_json(const Session& session, const Seat& seat, const Json& body) {
    const Battle known = known_by(session, seat);
    const FittedMove fitted =
        fitted_move(order_in(body, session, known), known, session.rules(), Fit::as_far_as_allowed);
    std::vector<Placement> going = fitted.order.others;
    if (fitted.order.to) going.insert(going.begin(), {*fitted.order.unit, *fitted.order.to});
    const Ruling ruling = judge(known, session.rules(), fitted.order);
    Json places = Json::array();
    for (const auto& [id, to] : ruling ? std::vector<Placement>() : going)
        places.push_back(
            {{"unit", known[id].number.value},
             {"to", {{"x", to.at.x.in_inches()}, {"y", to.at.y.in_inches()}, {"facing", to.facing.degrees()}}}});
    return {{"places", std::move(places)}, {"note", ruling ? render(ruling->why, known) : fitted.note}};
}

Json targets_json(const Session& session, const Seat& seat, std::string_view action, UnitNumber unit) {
    const Battle known = known_by(session, seat);
    Json targets = Json::array();
    for (const UnitId id :
         legal_units(known, session.rules(), {action_keyed(session, action), unit_numbered(known, unit)}))
        targets.push_back(known[id].number.value);
    return targets;
}

}  // namespace adjutant::phone
