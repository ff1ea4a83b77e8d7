#include "core/phone/posts.h"

#include <algorithm>

#include "core/desk/fitted_move.h"
#include "core/engine/sequence.h"
#include "core/model/limits.h"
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
    if (action && action->value >= actions::first_own) return *action;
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

/// One post, with the token that keeps it from being carried out twice.
class Post {
public:
    Post(Lobby& lobby, const Invitation& guest, const Json& body)
        : lobby_(lobby),
          session_(lobby.session()),
          guest_(guest),
          seat_(guest.seat),
          body_(body),
          token_('#' + body.at("id").get<std::string>()) {}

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
        lobby_.say_finished(seat_, false);
        const Battle known = known_by(session_, seat_);
        Order order{action_keyed(session_, body_.at("action").get<std::string>())};
        if (body_.contains("unit")) order.unit = unit_numbered(known, UnitNumber(whole(body_["unit"])));
        if (body_.contains("target")) order.target = unit_numbered(known, UnitNumber(whole(body_["target"])));
        if (body_.contains("to") && order.unit && known.uses_map) {
            const Json& to = body_["to"];
            const auto along = [&](const char* axis) { return inches(bounded(to.at(axis), limits::table_inches)); };
            order.to = Pose{{along("x"), along("y")}, Facing(whole(to.at("facing")))};
        }
        return submit({commands::Begin{fitted_move(order, known, session_.rules()).order}});
    }

    Receipt take_back() const {
        if (body_.contains("step")) return submit({commands::TakeBack{question_named().step}});
        const std::optional<StepId> step = step_to_take_back(session_, seat_, questions_for(session_, seat_));
        if (!step) throw Rejection(Status::stale, "Play has moved on. Ask the game master.");
        return submit({commands::TakeBack{*step}});
    }

    Receipt cancel() const { return submit({commands::Drop{question_named().step}}); }

    Receipt tick() const {
        commands::Tick done;
        const bool all = !body_.contains("text");
        for (const Job& job : jobs_of(session_, seat_)) {
            if (all || (done.jobs.empty() && body_["text"] == job.text)) done.jobs.push_back(job.id);
        }
        return submit({done});
    }

    /// Play goes on once everyone who has the turn has said so.
    Receipt finish() const {
        require_moment();
        const Battle& battle = session_.battle();
        const Menu menu = menu_of(battle, session_.rules());
        if (!has_the_turn(seat_, menu)) throw Rejection(Status::forbidden, "It is not your turn.");
        if (menu.leading || battle.verdict) throw Rejection(Status::stale, "Something else must be done first.");
        const bool finished = body_.value("finished", true);
        lobby_.say_finished(seat_, finished);
        const auto is_done = [&](Side side) {
            return lobby_.has_finished(side) || (side != menu.side && !menu.both_sides);
        };
        if (!finished || (!seat_.is_umpire() && !std::ranges::all_of(both_sides, is_done))) return note_token();
        // If play cannot go on yet, he is to say so again.
        lobby_.say_finished(seat_, false);
        // The turn may be the other side's to end, and that side has agreed.
        Seat leader = seat_.is_umpire() ? seat_ : side_seat(menu.side);
        leader.name = seat_.name;
        const Order next{.action = actions::next, .value = computer_plays(battle) ? hand_over : 0};
        return Game(session_).submit(leader, {commands::Begin{menu.on_space.value_or(next)}, token_});
    }

    Receipt call() const {
        lobby_.calling.insert(guest_.name);
        return note_token();
    }

private:
    Receipt submit(Command command) const {
        command.token = token_;
        return Game(session_).submit(seat_, command);
    }

    /// For a post that changes only the lobby, and must still get the same reply if it comes again.
    Receipt note_token() const { return submit({commands::Tick{}}); }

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
        Reading reading = read_entry(*entry, {typed, true}, known, Measure::inches);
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

    Lobby& lobby_;
    Session& session_;
    const Invitation& guest_;
    const Seat& seat_;
    const Json& body_;
    std::string token_;
};

}  // namespace

std::optional<Receipt> carry_out_post(Lobby& lobby, const Invitation& guest, std::string_view route, const Json& body) {
    static const std::map<std::string_view, Receipt (Post::*)() const> routes{
        {"enter", &Post::enter},         {"answer", &Post::answer}, {"begin", &Post::begin},
        {"take-back", &Post::take_back}, {"cancel", &Post::cancel}, {"tick", &Post::tick},
        {"finish", &Post::finish},       {"call", &Post::call}};
    const auto found = routes.find(route);
    if (found == routes.end()) return std::nullopt;
    const Post post(lobby, guest, body);
    if (guest.seat.role == Seat::Role::spectator) throw Rejection(Status::forbidden, "A spectator only watches.");
    return post.is_repeat() ? Receipt() : (post.*found->second)();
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
