// A map is a grid of coloured vertices, which needs no texture, with marks drawn over it.
#include "tools/ui/private.h"

namespace
{

constexpr int grid = 48;         // Vertices each way.
constexpr float side_lines = 13; // Its size, and the next three, in lines of text.
constexpr float wedge_lines = 2.4F, eye_lines = 0.2F, inset_lines = 0.4F;
constexpr float pi = 3.14159265F;

constexpr ImU32 ink = IM_COL32(255, 255, 255, 255);
constexpr ImU32 backing = IM_COL32(12, 16, 24, 170);
constexpr ImU32 wedge_fill = IM_COL32(255, 196, 107, 60), wedge_edge = IM_COL32(255, 196, 107, 255);

void draw_grid(ImDrawList *list, const squall_ui_map *map, ImVec2 centre, float half)
{
    const auto place = [](int vertex) { return 2 * static_cast<float>(vertex) / (grid - 1) - 1; };
    ImU32 colors[grid][grid];
    for (int y = 0; y < grid; y++)
        for (int x = 0; x < grid; x++)
            colors[y][x] = squall_ui_pack(map->color_at(map->user, place(x), place(y)));
    for (int y = 1; y < grid; y++)
        for (int x = 1; x < grid; x++)
            list->AddRectFilledMultiColor({centre.x + half * place(x - 1), centre.y + half * place(y - 1)},
                                          {centre.x + half * place(x), centre.y + half * place(y)},
                                          colors[y - 1][x - 1], colors[y - 1][x], colors[y][x],
                                          colors[y][x - 1]);
}

// `anchor` is the point of the text, in shares of its size, that goes at `at`.
void draw_caption(ImDrawList *list, ImVec2 at, ImVec2 anchor, const char *text)
{
    const ImVec2 size = ImGui::CalcTextSize(text);
    const ImVec2 corner = {std::floor(at.x - anchor.x * size.x), std::floor(at.y - anchor.y * size.y)};
    list->AddRectFilled({corner.x - 2, corner.y}, {corner.x + size.x + 2, corner.y + size.y}, backing, 2);
    list->AddText(corner, ink, text);
}

void draw_eye(ImDrawList *list, const squall_ui_map *map, ImVec2 centre, float line)
{
    const float left = (map->heading - map->spread / 2 - 90) * pi / 180,
                right = left + map->spread * pi / 180;
    for (const bool outline : {false, true}) {
        list->PathLineTo(centre);
        list->PathArcTo(centre, wedge_lines * line, left, right);
        if (outline)
            list->PathStroke(wedge_edge, ImDrawFlags_Closed);
        else
            list->PathFillConvex(wedge_fill);
    }
    list->AddCircleFilled(centre, eye_lines * line + 1, backing);
    list->AddCircleFilled(centre, eye_lines * line, ink);
}

} // namespace

void squall_ui_show_map(const char *name, const squall_ui_map *map)
{
    const float line = ImGui::GetFontSize(), half = std::floor(side_lines * line / 2),
                inset = inset_lines * line;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), centre = {corner.x + half, corner.y + half};
    const ImVec2 end = {centre.x + half, centre.y + half};
    ImGui::Dummy({2 * half, 2 * half});
    if (!squall_ui_named(name, ImGui::IsItemVisible()))
        return;
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImGui::PushClipRect(corner, end, true);
    draw_grid(list, map, centre, half);
    for (size_t i = 0; i < map->ring_count; i++) {
        const squall_ui_ring &ring = map->rings[i];
        const ImVec2 at = {centre.x + half * ring.east, centre.y + half * ring.south};
        list->AddCircle(at, half * ring.radius, backing, grid, 3);
        list->AddCircle(at, half * ring.radius, ink, grid);
        if (ImGui::IsRectVisible(at, at))
            squall_ui_name_point((name + ("." + std::to_string(i))).c_str(), {at.x, at.y});
    }
    draw_eye(list, map, centre, line);
    draw_caption(list, {centre.x, corner.y + 2}, {0.5F, 0}, "N");
    const ImVec2 bar = {corner.x + inset, end.y - inset};
    list->AddRectFilled({bar.x - 1, bar.y - 3}, {bar.x + half * map->bar + 1, bar.y + 1}, backing);
    list->AddRectFilled({bar.x, bar.y - 2}, {bar.x + half * map->bar, bar.y}, ink);
    draw_caption(list, {bar.x + 1, bar.y - 4}, {0, 1}, map->bar_label);
    ImGui::PopClipRect();
}

void squall_ui_legend(squall_color srgb, const char *text)
{
    const float line = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + line, corner.y + line},
                                              squall_ui_pack(srgb), 2);
    ImGui::Dummy({line, line});
    ImGui::SameLine();
    squall_ui_text(SQUALL_UI_QUIET, "%s", text);
}
