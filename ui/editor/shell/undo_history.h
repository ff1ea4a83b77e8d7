#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace adjutant::ui::editor {

enum class News : std::uint8_t {
    selected,
    typed,  ///< A value changed in a form, which already shows it.
    changed,
};

/// The versions of whatever is being edited, and the place among them that undo moves. Draft gives them a type.
class UndoHistory {
public:
    /// The oldest versions are dropped to keep their texts within this.
    static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

    struct Version {
        std::string text;
        std::any state;
        std::size_t same_start = 0;  ///< The bytes of `text` that the version before has too.
        std::size_t same_end = 0;
    };

    virtual ~UndoHistory() = default;

    const std::deque<Version>& versions() const { return versions_; }
    std::size_t now() const { return now_; }
    const std::string& text() const { return versions_[now_].text; }

    void listen(std::function<void(News)> listener) { listeners_.push_back(std::move(listener)); }

    bool can_undo() const { return now_ > 0; }
    bool can_redo() const { return now_ + 1 < versions_.size(); }
    void undo();
    void redo();

    /// Takes up the history of an earlier run, but for versions that cannot be read. Returns whether the one at `now`
    /// could be. Throws InputError, and changes nothing, if none up to it could.
    bool restore(const std::vector<std::string>& texts, std::size_t now);

protected:
    /// Throws InputError.
    virtual Version version_from(const std::string& text) const = 0;
    /// Makes `state` the one that is shown. If it throws, nothing has changed.
    virtual void take_up(const std::any& state) = 0;

    void begin(std::deque<Version> versions, std::size_t now);
    /// Successive versions with one `key` are one step of undo.
    void record(Version version, const std::string& key, News news);
    /// The state from before the run of changes with that key, or else the present one.
    const std::any& state_before(const std::string& key) const {
        return versions_[now_ - (continues(key) ? 1 : 0)].state;
    }
    std::any& state() { return versions_[now_].state; }
    void announce(News news);

private:
    bool continues(const std::string& key) const { return !key.empty() && key == run_; }
    void go_to(std::size_t index);

    std::deque<Version> versions_;
    std::size_t now_ = 0;
    std::string run_;
    std::vector<std::function<void(News)>> listeners_;
};

}  // namespace adjutant::ui::editor
