#include "tools/ui/task.h"

#include <future>

struct squall_ui_task {
    std::future<void> done;
};

squall_ui_task *squall_ui_task_start(void (*work)(void *user), void *user)
{
    try {
        return new squall_ui_task{std::async(std::launch::async, work, user)};
    } catch (const std::exception &) {
        return nullptr;
    }
}

bool squall_ui_task_finish(squall_ui_task **task, bool wait)
{
    if (!*task || (!wait && (*task)->done.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        return false;
    (*task)->done.wait();
    delete *task;
    *task = nullptr;
    return true;
}
