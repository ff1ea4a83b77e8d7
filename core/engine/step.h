#pragma once

#include <functional>

#include "core/engine/players.h"
#include "core/model/field.h"

namespace adjutant {

struct Grid;
struct Overlay;

/// The dice-only part of a rule, from which its odds are found.
struct Forecast {
    enum class Of : std::uint8_t {
        hits,    ///< The trial returns a count.
        winner,  ///< The trial returns a Winner, and `side` attacks.
        result,  ///< The trial returns a position in `results`.
    };

    Of of = Of::hits;
    Side side = Side::first;
    std::function<int(Chance&)> trial;
    bool under_way = true;  ///< The throws that follow are the trial's own, so the odds follow along.
    std::vector<std::string> results;
};

/// Something that a review counts. See Event.
struct Happening {
    const char* kind = "";
    Side side = Side::first;
    std::optional<BrigadeId> brigade;
    std::optional<UnitId> unit;
    int change = 0;
    const char* cause = "";
    bool by_last_throw = false;
};

/// Hears what a step does. A simulation has none.
class Narrator {
public:
    virtual ~Narrator() = default;
    virtual void begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved) = 0;
    virtual void work(const Phrase& label, const Phrase& value, bool total) = 0;
    virtual void chart(Grid grid) = 0;
    virtual void draw(Overlay overlay) = 0;
    virtual void forecast(Forecast forecast) = 0;
    virtual void tell(const Phrase& line, std::optional<Side> secret_of) = 0;
    virtual void move(std::optional<UnitId> unit, const Phrase& how) = 0;
    virtual void record(const Happening& happening) = 0;
};

/// How a fact about the table is come by.
struct Known {
    bool from_map = false;  ///< The map is believed unless it is overruled.
    char presumed = 0;      ///< Otherwise the likely answer is shown beside this key. Without one, the fact is asked.
};

/// One action in progress: all that a rule may touch.
class Step {
public:
    Step(Battle& battle, Chance& chance, Players& players, Narrator* narrator = nullptr)
        : battle_(battle), chance_(chance), players_(players), narrator_(narrator) {}

    Battle& battle() const { return battle_; }
    Chance& chance() const { return chance_; }
    Players& players() const { return players_; }
    /// Null in a simulation. Ask before building anything that only a reader needs.
    Narrator* narrator() const { return narrator_; }

    /// Starts a fresh page of working. `topic` is a heading of the rule page.
    void begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved = {}) const {
        if (narrator_) narrator_->begin(topic, heading, involved);
    }
    void begin(const char* topic, const Phrase& heading, std::initializer_list<UnitId> involved) const {
        begin(topic, heading, std::span(involved));
    }
    void work(const Phrase& label, int value) const {
        if (narrator_) narrator_->work(label, {"{}", value}, false);
    }
    /// A modifier, which is not shown when it is 0.
    void modify(const Phrase& label, int value) const {
        if (narrator_ && value != 0)
            narrator_->work(label, {value > 0 ? "+{}" : "−{}", value > 0 ? value : -value}, false);
    }
    void total(const Phrase& label, int value) const {
        if (narrator_) narrator_->work(label, {"{}", value}, true);
    }
    template <class Trial>
    void forecast(Forecast::Of of, Side side, const Trial& trial, bool under_way = true) const {
        if (narrator_) narrator_->forecast({of, side, trial, under_way});
    }
    /// A line of the log. One that names a hidden unit is its side's secret.
    void tell(const Phrase& line, std::optional<Side> secret_of = {}) const {
        if (narrator_) narrator_->tell(line, secret_of);
    }
    /// A move to make on the table. Changes to markers and stands are listed without being told.
    void move(UnitId unit, const Phrase& how) const {
        if (narrator_) narrator_->move(unit, how);
    }
    /// A card whose words the players must carry out, since the rules cannot.
    void leave_to_table(std::string_view title, std::string_view text) const {
        if (narrator_) narrator_->move({}, {"{}: {}", title, text});
    }
    void record(const char* kind, const Unit& unit, int change, const char* cause, bool by_last_throw = true) const {
        if (narrator_) narrator_->record({kind, unit.side, unit.brigade, unit.id, change, cause, by_last_throw});
    }

    // Decisions.
    int choose(const Why& why, std::vector<Option> options, std::optional<int> otherwise = {}) const;
    /// `usual` is what players do unless they say otherwise. With a `presumed` key they are not even asked.
    bool agree(const Why& why, std::optional<bool> usual = {}, char presumed = 0, std::any at_stake = {}) const;
    /// One of `units`, unasked if there is only one.
    UnitId pick(const Why& why, std::vector<UnitId> units) const;
    std::optional<UnitId> pick_or_decline(const Why& why, std::vector<UnitId> units, std::any at_stake = {}) const;
    /// Any of `among`, and nobody unless it is said.
    std::vector<UnitId> enlist(const Why& why, std::vector<UnitId> among, std::span<const UnitId> advised) const;

    // Facts.
    int observe(const Why& why, std::span<const Option> options, int likely, Known known) const;
    bool observe(const Why& why, bool likely, Known known) const;
    int count(const Why& why, int likely, int most, Known known) const;
    /// `bands` are the lengths that make a difference, if there are only a few.
    Length measure(const Why& why, Length likely, Known known, std::vector<Option> bands = {}) const;
    std::vector<UnitId> gather(const Why& why, std::vector<UnitId> among, std::vector<UnitId> likely,
                               Known known) const;
    /// A number that the rules work out, which the game master may overrule.
    int worked_out(const Why& why, int value, int most) const;

    /// Those of `among` that joined a fight, if the table says so outright. Otherwise the rule goes through the
    /// questions that begin with the word `in_detail`, as it does unless told where the map can follow them.
    std::optional<std::vector<UnitId>> joined(const Why& why, std::vector<UnitId> among, const char* in_detail,
                                              bool on_map = false) const;

private:
    Battle& battle_;
    Chance& chance_;
    Players& players_;
    Narrator* narrator_;
};

}  // namespace adjutant
