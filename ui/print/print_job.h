#pragma once

#include "ui/print/page_run.h"

namespace adjutant::ui {

/// Whether it can also be written as a web page or as Markdown.
bool is_running_text(Printout what);

/// One of a battle's printouts.
class PrintJob : public PageRun {
public:
    /// Throws InputError if there is nothing of that kind to print. The session must outlive it.
    PrintJob(const Session& session, const PrintRequest& request);

    const PrintRequest& request() const { return request_; }
    /// As print_file(). Returns false, having written nothing, if it was cancelled.
    bool save(const std::filesystem::path& out, const PrintProgress& progress = {});
    /// Notes that its data sheets are on paper as they now stand.
    void note_printed() const;

private:
    void plan(Printout what);

    const Session& session_;
    PrintRequest request_;
    std::vector<BrigadeSheet> sheets_;
};

}  // namespace adjutant::ui
