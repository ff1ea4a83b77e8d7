#pragma once

#include <concepts>

#include "ui/editor/shell/undo_history.h"

namespace adjutant::ui::editor {

/// A document being edited, with what is selected in it. Every panel changes it only through here. If a change throws,
/// nothing has changed.
template <class Document, class Selection>
class Draft : public UndoHistory {
public:
    using Change = std::function<void(Document&)>;

    const Document& document() const { return shown_.document; }
    const Selection& selected() const { return shown_.selected; }

    /// Another document, with no history.
    void start_over(Document document) { begin({version_of({std::move(document), {}})}, 0); }

    void select(const Selection& selection) {
        if (selection == shown_.selected) return;
        shown_.selected = std::any_cast<State&>(state()).selected = selection;
        announce(News::selected);
    }

    /// One step of undo. `change` returns what to select.
    void edit(const std::function<Selection(Document&)>& change) {
        State next = shown_;
        next.selected = change(next.document);
        commit(std::move(next), {}, News::changed);
    }

    /// The same, keeping the selection. Successive changes with one `key` are one step.
    void adjust(const Change& change, const std::string& key = {}) {
        State next = shown_;
        change(next.document);
        commit(std::move(next), key, News::changed);
    }

    /// For a control that is typed into. A run of its values is one step of undo, and each is set in the document as it
    /// was before the run, so a name that is half typed never leaves its mark.
    template <class Value>
    std::function<void(const Value&)> typing(std::function<void(Document&, Value)> set) {
        return [this, key = std::to_string(++controls_), set = std::move(set)](const Value& value) {
            State next = std::any_cast<const State&>(state_before(key));
            set(next.document, value);
            commit(std::move(next), key, News::typed);
        };
    }

protected:
    /// All of the document, whatever its faults, for recovery and to tell whether it has changed.
    virtual std::string write(const Document& document) const = 0;
    /// Throws InputError.
    virtual Document read(const std::string& text) const = 0;
    /// Works out whatever is kept beside the document that is about to be shown.
    virtual void prepare(const Document& /*document*/) {}

private:
    struct State {
        Document document;
        Selection selected;
    };

    Version version_of(State made) const {
        std::string written = write(made.document);
        return {std::move(written), std::move(made)};
    }

    Version version_from(const std::string& written) const override { return version_of({read(written), {}}); }

    void take_up(const std::any& next) override {
        prepare(std::any_cast<const State&>(next).document);
        shown_ = std::any_cast<const State&>(next);
    }

    void commit(State changed, const std::string& key, News news) {
        Version version = version_of(std::move(changed));
        const State& next = std::any_cast<const State&>(version.state);
        bool same = version.text == text();
        if constexpr (std::equality_comparable<Document>) same = same && next.document == document();
        if (same) return select(next.selected);
        record(std::move(version), key, news);
    }

    State shown_;
    std::size_t controls_ = 0;
};

}  // namespace adjutant::ui::editor
