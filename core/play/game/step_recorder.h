#pragma once

#include "core/play/game/attempt.h"

namespace adjutant {

/// Writes down what a step does, in words, as it goes.
class StepRecorder final : public Narrator {
public:
    explicit StepRecorder(Attempt& attempt) : attempt_(attempt) {}

    void begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved) override;
    void work(const Phrase& label, const Phrase& value, bool total) override;
    void chart(Grid grid) override { page_.charts.push_back(std::move(grid)); }
    void draw(Overlay overlay) override { page_.overlays.push_back(std::move(overlay)); }
    void forecast(Forecast forecast) override;
    void tell(const Phrase& line, std::optional<Side> secret_of) override;
    void move(std::optional<UnitId> unit, const Phrase& how) override;
    void record(const Happening& happening) override;

    /// `answer` is null for a throw that did not need making.
    void thrown(const Request& request, const Phrase& what, Outcome outcome, const Answer* answer);
    void to_throw(const Request& tally);
    void overruled(const Request& request, const std::string& value);

    Waiting waiting_for(Request request) const { return {std::move(request), page_, forecast_, forecast_from_}; }
    /// Adds the page to the step's working, if anything was thrown on it or it is the `last`.
    void close_page(bool last);

private:
    void add_line(const Phrase& line, std::optional<Side> secret_of);

    Attempt& attempt_;
    Page page_;
    std::optional<Forecast> forecast_;
    std::size_t forecast_from_ = 0;
    std::vector<WorkingLine> throws_;  ///< Those of this page.
    std::vector<UnitId> introduced_;   ///< The units that the story has named so far.
    std::string last_said_;            ///< Its last line without the names, while a throw may finish that.
    std::string needed_;
    std::string thrown_;
};

}  // namespace adjutant
