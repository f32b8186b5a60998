// inOrder turns a task's place in the order of drawing into a window index. The
// task's extra word is where its pool's sorted entries start, or -1.
fn inOrder(given: Task) -> Task {
    var task = given;
    if task.extra >= 0 {
        task.index = i32(order[task.extra + task.index].y);
    } else if (programInt(programOf(task) + programFlags) & FlagNewestFirst) != 0 {
        task.index = frameInt(task.record + windowCount) - 1 - task.index;
    }
    return task;
}
