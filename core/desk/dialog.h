#pragma once

#include <functional>
#include <string_view>

#include "core/desk/prompt.h"
#include "core/play/questions/typed_entry.h"

namespace adjutant {

/// A prompt, and what each key does while it is shown. A key is bound where its hint is made, so the two agree.
class Dialog {
public:
    using Action = std::function<void()>;

    Prompt prompt;
    std::optional<Side> secret_of;

    bool puts_right = false;
    bool takes_length = false;  ///< A comma is then a decimal point.
    bool lists_units = false;   ///< A click on a unit types its number.
    std::function<Reading(Typed)> read;
    std::function<void(const std::vector<int>&)> accept;
    std::function<void(const Reading&)> preview;
    std::function<void(UnitId)> on_unit;
    std::function<void(std::string_view)> on_text;
    Action on_any_other_key;
    std::function<Order()> thought;  ///< See Desk::thought().

    /// An answer to the question. The first binding of a key wins, and later ones are not shown.
    void choice(char key, std::string_view label, Action action) {
        bind(key, label, std::move(action), &prompt.choices);
    }
    /// Any other key that applies.
    void key(char key, std::string_view label, Action action) { bind(key, label, std::move(action), &prompt.keys); }
    void fact(char key, std::string_view label, Action action) { bind(key, label, std::move(action), &prompt.facts); }
    void fight(char key, std::string_view label, Action action) { bind(key, label, std::move(action), &prompt.fights); }
    /// A key that works but is not worth the room to show.
    void quiet_key(char key, Action action) { bind(key, {}, std::move(action), nullptr); }
    /// Gives a key that is already bound another meaning, under the same label.
    void rebind(char key, Action action);
    /// An answer that is chosen by typing its number. That is the next, unless it has one of its own. Call
    /// finish_numbered() after the last.
    void numbered(std::string_view label, Action action, std::optional<int> own = {});
    void finish_numbered();

    /// Null if the key means nothing now.
    const Action* action_for(char key) const;

private:
    void bind(char key, std::string_view label, Action action, std::vector<KeyHint>* shown);

    std::vector<std::pair<char, Action>> bindings_;
    struct Numbered {
        int number = 0;
        Action action;
        std::size_t hint = 0;
    };
    std::vector<Numbered> numbered_;
};

}  // namespace adjutant
