#include "core/play/amending/amending.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/amending/rerun.h"
#include "core/play/game/authority.h"
#include "core/play/game/receipt.h"
#include "core/play/game/transaction.h"
#include "core/text/wording.h"
#include "core/view/jobs.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

int place_in_story(const Session& session, StepId id) {
    const std::span<const StepRecord> story = session.steps();
    const auto step = std::ranges::find(story, id, &StepRecord::id);
    if (step == story.end())
        throw Rejection(Receipt::Status::malformed, fmt::format("There is no step {} in the log.", id.value));
    return static_cast<int>(step - story.begin());
}

[[noreturn]] void refuse_rerun(const StepRecord& step) {
    throw Rejection(Receipt::Status::refused,
                    fmt::format("Step {} was saved by an earlier version, and its answers do not fit today's "
                                "questions, so it cannot be played again. "
                                "Strike it out and put it in afresh, or correct the units instead.",
                                step.id.value));
}

template <class T>
std::vector<T> not_among(const std::vector<T>& these, std::vector<T> others) {
    std::vector<T> left;
    // They are mostly in the same order, so each search is short.
    std::list<T> unmatched(std::make_move_iterator(others.begin()), std::make_move_iterator(others.end()));
    for (const T& each : these) {
        const auto same = std::ranges::find(unmatched, each);
        same == unmatched.end() ? left.push_back(each) : void(unmatched.erase(same));
    }
    return left;
}

/// Walks the old story and the new one side by side, from the step that is amended.
class Amender {
public:
    Amender(const Session& session, const Amendment& amendment)
        : session_(session),
          amendment_(amendment),
          seed_(session.saved().seed),
          from_(place_in_story(session, amendment.step)),
          old_(session.position_at(from_)),
          now_(old_),
          next_id_(next_step_id(session)) {}

    Preview preview() {
        std::span<const StepRecord> later = session_.steps().subspan(static_cast<std::size_t>(from_));
        const StepRecord target = explained(later.front(), old_, seed_);
        if (amendment_.kind == Amendment::Kind::insert_before) {
            play_line(StepId(next_id_.value++), nullptr);
        } else {
            if (is_amendment(target, old_))
                throw Rejection(
                    Receipt::Status::refused,
                    fmt::format(
                        "Step {} is itself an amendment, or a remark. Undo it, or amend the step that it speaks of.",
                        target.id.value));
            if (std::ranges::count(target.changes, "rules", &Change::field) > 0)
                throw Rejection(Receipt::Status::refused,
                                "A change of rule book cannot be amended. Undo it, or change the book again.");
            if (amendment_.kind == Amendment::Kind::replace && !replace(target)) return std::move(preview_);
            go_past(old_, target);
            later = later.subspan(1);
        }
        const std::vector<StoryLine> new_line = retold_.empty() ? std::vector<StoryLine>() : retold_[0].line;
        for (; !later.empty() && now_.battle != old_.battle; later = later.subspan(1)) {
            retell(later.front());
            go_past(old_, later.front());
        }
        // Once the two battles agree, the rest is as it was.
        for (const StepRecord& step : later) keep(step);
        if (!later.empty()) now_ = session_.position();
        write_record(target, new_line);
        return std::move(preview_);
    }

private:
    std::string thrown_for(StepId id) const { return amendment_.thrown.contains(id) ? amendment_.thrown.at(id) : ""; }

    void keep(const StepRecord& step) {
        std::ranges::copy(step.moves, std::back_inserter(moves_));
        retold_.push_back({.id = step.id});
    }

    /// In place of `was`, if there was such a step.
    void add(StepRecord record, const StepRecord* was = nullptr) {
        record.bound = now_.battle.bound;
        record.active = now_.battle.active;
        record.phase = now_.rules->declaration().phases[now_.battle.phase].key;
        go_past(now_, record);
        if (was != nullptr && record == *was) return keep(record);
        std::ranges::copy(record.moves, std::back_inserter(moves_));
        retold_.push_back(std::move(record));
    }

    Rerun run_line(StepId id, std::vector<Answer> answers) const {
        Line line = read_line(amendment_.line + ' ' + thrown_for(id), now_.battle, *now_.rules);
        Rerun played{{id, line.order, std::move(answers), pilots::finish, umpire_seat(), &line.clauses}};
        played.run.order.catches_up = !line.order.forced && judge(now_.battle, *now_.rules, line.order);
        played.attempt = line.order.forced ? attempt_anyway(now_, seed_, played.run) : attempt(now_, seed_, played.run);
        played.run.clauses = nullptr;
        if (const auto& objection = played.attempt.objection)
            throw Rejection(objection->firm ? Receipt::Status::refused : Receipt::Status::queried, objection->why);
        require_all_used(line, played.attempt, played.run.order, now_.rules->declaration());
        if (!played.attempt.finished())
            throw Rejection(Receipt::Status::malformed,
                            fmt::format("The line must also answer “{}”.", played.attempt.waiting[0].request.what));
        return played;
    }

    /// The step's own dice stand wherever the line gives none.
    Rerun run_in_place_of(const Rerun& was) const {
        std::vector<Answer> throws;
        std::vector<Answer> faces;
        for (const Settled& old : was.attempt.settled) {
            if (!old.request.is_throw() || !old.answer) continue;
            if (old.answer->source != Source::insisted) throws.push_back(*old.answer);
            if (old.request.form != Request::Form::tally || goes_into_detail(old.request, *old.answer))
                faces.push_back(*old.answer);
        }
        Rerun played;
        try {
            played = run_line(was.run.id, throws);
        } catch (const Rejection&) {
            // The line may give the dice where the step had only what they came to.
            played = run_line(was.run.id, faces);
        }
        restore_dice(played, was, now_, seed_);
        return played;
    }

    void play_line(StepId id, const Rerun* was) {
        Rerun played = was != nullptr ? run_in_place_of(*was) : run_line(id, {});
        preview_.story = played.attempt.record.story;
        list_new_throws(played, was);
        add(record_of(played.attempt, played.run, now_));
    }

    /// False if the step is as it was.
    bool replace(const StepRecord& target) {
        const std::string line = line_of(target, Viewer::umpire());
        if (lowered(line_from(words_of(amendment_.line))) == lowered(line)) return false;
        const std::optional<Rerun> was = run_again(target, old_, seed_);
        play_line(target.id, was ? &*was : nullptr);
        retold_[0].seat = target.seat;
        return retold_[0].story != target.story || retold_[0].changes != target.changes;
    }

    void list_new_throws(const Rerun& now, const Rerun* was) {
        const std::string thrown = thrown_for(now.run.id);
        for (const Settled& settled : now.attempt.settled) {
            const Request& request = settled.request;
            if (!request.is_throw() || settled.within || !settled.answer) continue;
            const Settled* old = was != nullptr ? was->attempt.settled_as(request.key) : nullptr;
            const bool by_app = is_apps(*settled.answer);
            const bool had_it = old != nullptr && old->answer &&
                                (old->answer == settled.answer || old->answer->source == settled.answer->source);
            const std::string word =
                request.about ? fmt::format("{} {}", request.word, request.about->value) : request.word;
            if (by_app ? had_it : thrown.find(word) == std::string::npos) continue;
            const auto* test = request.form == Request::Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
            preview_.new_throws.push_back({now.run.id, capitalized(request.what),
                                           test != nullptr ? fmt::format("needs {}", test->level) : request.detail,
                                           word, write_value(settled, now_.battle.measure), request.secret_of});
        }
    }

    /// The step as it is stored, if it can simply be done again.
    bool still_applies(const StepRecord& step) const try {
        Battle battle = now_.battle;
        apply_changes(battle, step.changes, now_.rules->declaration());
        return true;
    } catch (const InputError&) {
        return false;
    }

    /// Most later steps do, and this costs half as much as comparing two runs.
    bool comes_out_the_same(const StepRecord& step) const try {
        if (step.line.empty() || amendment_.thrown.contains(step.id) ||
            now_.battle.units.size() != old_.battle.units.size())
            return false;
        const Order order = read_order(step.order, now_.battle, now_.rules->declaration());
        if (aimed(order, now_.battle) != order) return false;
        const std::optional<Rerun> again = run_again(step, now_, seed_);
        return again && record_of(again->attempt, again->run, now_) == step;
    } catch (const InputError&) {
        return false;
    }

    void retell(const StepRecord& step) {
        if (is_amendment(step, old_) || comes_out_the_same(step)) return add(step, &step);
        const std::optional<Rerun> was = run_again(step, old_, seed_);
        if (!was) refuse_rerun(step);

        const bool keeps = amendment_.keep_all || amendment_.keep.contains(step.id);
        Rerun again = run_amended(*was, old_.battle, now_, seed_, false, keeps ? "" : thrown_for(step.id));
        if (again.attempt.objection || !same_results(*was, again)) {
            const std::vector<StoryLine>& before = was->attempt.record.story;
            Difference difference{step.id, line_of(explained(step, old_, seed_), Viewer::umpire()),
                                  not_among(before, again.attempt.record.story),
                                  not_among(again.attempt.record.story, before), again.attempt.objection.has_value()};
            if (const auto& objection = again.attempt.objection) {
                difference.was = before;
                difference.now = {{"It no longer happens. " + objection->why, objection->secret_of}};
                difference.can_keep = !objection->firm;
            }
            difference.kept = keeps && difference.can_keep;
            if (difference.kept) again = run_amended(*was, old_.battle, now_, seed_, true, "");
            preview_.differences.push_back(std::move(difference));
        }
        if (again.attempt.objection) return;
        list_new_throws(again, &*was);

        StepRecord record = record_of(again.attempt, again.run, now_);
        // A step that an older version played keeps the result that it had, unless the amendment bears on it.
        const bool untouched = step.line.empty() && record.story == was->attempt.record.story &&
                               record.changes == record_of(was->attempt, was->run, old_).changes;
        if (untouched && still_applies(step)) record = step;
        add(std::move(record), &step);
    }

    void write_record(const StepRecord& target, const std::vector<StoryLine>& new_line) {
        const Battle& before = session_.battle();
        const Declaration& names = now_.rules->declaration();
        StepRecord record{now_.battle.bound,  std::string(names.phases[now_.battle.phase].key),
                          now_.battle.active, order_text({actions::amend}, names),
                          next_id_,           umpire_seat().name};
        const auto quoted = [](const std::vector<StoryLine>& line) {
            const std::string text = line_of({.line = line}, Viewer::everyone());
            return text.empty() ? "a secret" : "“" + text + "”";
        };
        const int id = target.id.value;
        switch (amendment_.kind) {
        case Amendment::Kind::replace:
            record.story = {
                {fmt::format("Step {} is amended from {} to {}", id, quoted(target.line), quoted(new_line))}};
            break;
        case Amendment::Kind::strike:
            record.story = {{fmt::format("Step {}, {}, is struck out", id, quoted(target.line))}};
            break;
        case Amendment::Kind::insert_before:
            record.story = {{fmt::format("A forgotten step, {}, is put in before step {}", quoted(new_line), id)}};
        }
        record.line = remark_of(record);
        std::array<std::vector<std::string>, 3> touched;
        for (const Difference& each : preview_.differences)
            touched[each.kept ? 0 : each.lapses ? 1 : 2].push_back(std::to_string(each.step.value));
        constexpr std::array fates{"Kept as on the table", "No longer taken", "Now coming out otherwise"};
        for (std::size_t i = 0; i < fates.size(); ++i) {
            if (!touched[i].empty())
                record.story.push_back({fmt::format("{}: {} {}", fates[i], touched[i].size() == 1 ? "step" : "steps",
                                                    joined(touched[i], ", "))});
        }

        const std::span<const StepRecord> old = session_.steps().subspan(static_cast<std::size_t>(from_));
        const std::array told{StepRecord{.moves = moves_}};
        record.moves = moves_only_in(told, old);
        preview_.on_the_table = table_changes(before, now_.battle, names, record.moves, moves_only_in(old, told));
        record.changes = changes_between(before, now_.battle, names);
        record.amends_after = from_;
        record.retold = std::move(retold_);
        preview_.record = std::move(record);
        preview_.after = now_;
    }

    const Session& session_;
    const Amendment& amendment_;
    std::uint64_t seed_;
    int from_;
    Position old_;
    Position now_;
    StepId next_id_;
    std::vector<StepRecord> retold_;
    std::vector<TableMove> moves_;  ///< Of the new story.
    Preview preview_;
};

}  // namespace

std::vector<TableMove> moves_only_in(std::span<const StepRecord> story, std::span<const StepRecord> other) {
    const auto moves_of = [](std::span<const StepRecord> steps) {
        std::vector<TableMove> moves;
        for (const StepRecord& step : steps) moves.insert(moves.end(), step.moves.begin(), step.moves.end());
        return moves;
    };
    return not_among(moves_of(story), moves_of(other));
}

Preview preview_of(const Session& session, const Amendment& amendment) {
    return Amender(session, amendment).preview();
}

StepForm form_of(const Session& session, StepId step) {
    const int place = place_in_story(session, step);
    const StepRecord& record = session.steps()[static_cast<std::size_t>(place)];
    const Position before = session.position_at(place);
    if (is_amendment(record, before)) throw Rejection(Receipt::Status::refused, "This step is itself an amendment.");
    const std::optional<Rerun> again = run_again(record, before, session.saved().seed);
    if (!again) refuse_rerun(record);
    return form_of(again->run.order, again->attempt, before);
}

StepRecord explained_step(const Session& session, StepId step) {
    const int place = place_in_story(session, step);
    return explained(session.steps()[static_cast<std::size_t>(place)], session.position_at(place),
                     session.saved().seed);
}

}  // namespace adjutant
