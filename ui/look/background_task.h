#pragma once

#include <QObject>
#include <atomic>
#include <future>

namespace adjutant::ui {

/// One piece of work at a time on another thread. Its end waits for the work, so declare it after all that the work
/// reads.
class BackgroundTask {
public:
    ~BackgroundTask() { cancel(); }

    bool running() const { return thread_.valid(); }
    /// Asks the work to give up. Its result is still delivered.
    void cancel() { cancelled_ = true; }
    const std::atomic<bool>& cancelled() const { return cancelled_; }

    /// `then` is called on the window's thread with a future, whose get() returns or throws what `work` did.
    template <class Work, class Then>
    void start(Work work, Then then) {
        cancelled_ = false;
        thread_ = std::async(std::launch::async, [this, work = std::move(work), then = std::move(then)] {
            const auto result = std::async(std::launch::deferred, work).share();
            result.wait();
            post([this, then, result] {
                thread_.get();
                then(result);
            });
        });
    }

    /// From the work: has `call` made on the window's thread, if this is still there.
    template <class Call>
    void post(Call call) {
        QMetaObject::invokeMethod(&window_thread_, std::move(call), Qt::QueuedConnection);
    }

private:
    QObject window_thread_;
    std::atomic<bool> cancelled_ = false;
    std::future<void> thread_;
};

}  // namespace adjutant::ui
