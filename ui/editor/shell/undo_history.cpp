#include "ui/editor/shell/undo_history.h"

#include <algorithm>
#include <optional>

#include "core/text/errors.h"

namespace adjutant::ui::editor {
namespace {

void append_version(std::deque<UndoHistory::Version>& versions, UndoHistory::Version version) {
    if (!versions.empty()) {
        const std::string& before = versions.back().text;
        const std::string& text = version.text;
        const auto [old_rest, rest] = std::ranges::mismatch(before, text);
        const auto end =
            std::mismatch(text.rbegin(), std::reverse_iterator(rest), before.rbegin(), std::reverse_iterator(old_rest));
        version.same_start = static_cast<std::size_t>(rest - text.begin());
        version.same_end = static_cast<std::size_t>(end.first - text.rbegin());
    }
    versions.push_back(std::move(version));
}

}  // namespace

void UndoHistory::undo() {
    if (can_undo()) go_to(now_ - 1);
}

void UndoHistory::redo() {
    if (can_redo()) go_to(now_ + 1);
}

void UndoHistory::go_to(std::size_t index) {
    take_up(versions_[index].state);
    now_ = index;
    run_.clear();
    announce(News::changed);
}

bool UndoHistory::restore(const std::vector<std::string>& texts, std::size_t now) {
    std::deque<Version> read;
    std::optional<std::size_t> latest;
    bool whole = true;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        try {
            append_version(read, version_from(texts[index]));
            if (index <= now) latest = read.size() - 1;
        } catch (const InputError&) {
            if (index == now) whole = false;
        }
    }
    if (!latest) throw InputError("The unsaved work cannot be read.");
    begin(std::move(read), *latest);
    return whole;
}

void UndoHistory::begin(std::deque<Version> versions, std::size_t now) {
    take_up(versions[now].state);
    versions_ = std::move(versions);
    now_ = now;
    run_.clear();
    announce(News::changed);
}

void UndoHistory::record(Version version, const std::string& key, News news) {
    take_up(version.state);
    versions_.resize(continues(key) ? now_ : now_ + 1);
    append_version(versions_, std::move(version));
    if (versions_.size() > 2 && versions_.size() * versions_.back().text.size() > most_bytes) {
        versions_.pop_front();
        versions_.front().same_start = versions_.front().same_end = 0;
    }
    now_ = versions_.size() - 1;
    run_ = key;
    announce(news);
}

void UndoHistory::announce(News news) {
    if (news == News::selected) run_.clear();
    for (const auto& listener : listeners_) listener(news);
}

}  // namespace adjutant::ui::editor
