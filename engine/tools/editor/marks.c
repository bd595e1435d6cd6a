/* An item has no identity but its place in a list. When a list changes length, a marked item is found again
 * by what it says. */
#include "tools/editor/marks.h"

#include "tools/editor/state.h"

typedef struct squall_mark {
    squall_selection item;
    unsigned bits;
    uint64_t hash;
    size_t list_length;
} marked;

static uint64_t hash_item(const squall_loaded_file *file, squall_selection item)
{
    const squall_node *list = squall_node_find(file->description->node, item.list->name);
    if (!list || list->type != SQUALL_NODE_LIST)
        return list ? squall_node_hash(list, 0) : 0;
    return item.index < list->count ? squall_node_hash(list->children[item.index], 0) : 0;
}

static marked *find(const squall_marks *marks, squall_selection item)
{
    for (size_t i = 0; i < marks->count; i++)
        if (squall_same_item(marks->items[i].item, item))
            return &marks->items[i];
    return NULL;
}

static void tell_host(squall_editor *editor, squall_selection item, bool hidden)
{
    const squall_editor_host *host = &editor->host;
    if (item.list->added)
        host->hide(host->user, squall_prefab_list_of(item.list), item.index, hidden);
    if (item.list->table != &squall_placed_prefab_table)
        return;
    const squall_placed_prefab *copy =
        (const squall_placed_prefab *)squall_item_at(item.list, editor->file.description, item.index);
    for (squall_prefab_list list = 0; list < SQUALL_PREFAB_LISTS; list++)
        for (size_t i = 0; i < copy->items[list].count; i++)
            host->hide(host->user, list, copy->items[list].first + i, hidden);
}

void squall_marks_clear(squall_marks *marks)
{
    squall_free(marks->host, marks->items);
    *marks = (squall_marks){.host = marks->host};
}

unsigned squall_marks_of(const squall_marks *marks, squall_selection item)
{
    const marked *found = find(marks, item);
    return found ? found->bits : 0;
}

void squall_editor_mark(squall_editor *editor, squall_selection item, unsigned mark, bool on)
{
    squall_marks *marks = &editor->marks;
    if (!find(marks, item) && SQUALL_RESERVE(marks->host, marks->items, marks->capacity, marks->count + 1))
        marks->items[marks->count++] = (marked){item, 0, hash_item(&editor->file, item),
                                                squall_item_count(item.list, editor->file.description)};
    marked *found = find(marks, item);
    if (!found)
        return;
    found->bits = on ? found->bits | mark : found->bits & ~mark;
    if (mark & SQUALL_HIDDEN)
        tell_host(editor, item, on);
    if (!found->bits)
        *found = marks->items[--marks->count];
    if (on && squall_group_has(squall_editor_selected(editor), item))
        squall_editor_toggle(editor, item);
}

void squall_editor_mark_selected(squall_editor *editor, unsigned mark)
{
    squall_group group = *squall_editor_selected(editor);
    for (size_t i = 0; i < group.count; i++)
        squall_editor_mark(editor, group.items[i], mark, true);
}

void squall_editor_unmark_all(squall_editor *editor, unsigned mark)
{
    for (size_t i = editor->marks.count; i-- > 0;)
        squall_editor_mark(editor, editor->marks.items[i].item, mark, false);
}

/* Of two alike, the one that is nearer to its old place. Returns false when it has gone. */
static bool find_again(const squall_loaded_file *file, marked *mark)
{
    const squall_selection was = mark->item;
    size_t length = squall_item_count(was.list, file->description);
    bool found = length == mark->list_length;
    for (size_t step = 0; !found && step < 2 * (length + mark->list_length); step++) {
        mark->item.index = step % 2 ? was.index - (step + 1) / 2 : was.index + step / 2;
        found = mark->item.index < length && hash_item(file, mark->item) == mark->hash;
    }
    mark->list_length = length;
    mark->hash = hash_item(file, mark->item);
    return found;
}

void squall_editor_follow_marks(squall_editor *editor)
{
    squall_marks *marks = &editor->marks;
    for (size_t i = marks->count; i-- > 0;)
        if (!find_again(&editor->file, &marks->items[i]))
            marks->items[i] = marks->items[--marks->count];
        else if (marks->items[i].bits & SQUALL_HIDDEN)
            tell_host(editor, marks->items[i].item, true);
}
