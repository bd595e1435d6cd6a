#include "tools/ui/icons.h"

#include "tools/ui/private.h"

#include <initializer_list>

namespace
{

const char *const icon_names[] = {"curve", "range", "step",  "close", "delete",
                                  "edit",  "play",  "pause", "rewind"};

// Draws in a square that runs from -1 to 1, with y down.
struct pen {
    ImVec2 centre;
    ImU32 color;
};

void trace(const pen &pen, std::initializer_list<ImVec2> points)
{
    const float radius = 0.36F * ImGui::GetFontSize();
    for (const ImVec2 &point : points)
        ImGui::GetWindowDrawList()->PathLineTo(
            {pen.centre.x + point.x * radius, pen.centre.y + point.y * radius});
}

void stroke(const pen &pen, std::initializer_list<ImVec2> points)
{
    trace(pen, points);
    ImGui::GetWindowDrawList()->PathStroke(pen.color, 0, ImGui::GetFontSize() / 10);
}

// Clockwise.
void fill(const pen &pen, std::initializer_list<ImVec2> points)
{
    trace(pen, points);
    ImGui::GetWindowDrawList()->PathFillConvex(pen.color);
}

void draw_icon(squall_ui_icon icon, const pen &pen)
{
    switch (icon) {
    case SQUALL_UI_ICON_CURVE:
        stroke(pen, {{-1.1F, 0.8F}, {-0.35F, -0.7F}, {0.35F, 0.3F}, {1.1F, -0.3F}});
        break;
    case SQUALL_UI_ICON_RANGE:
        stroke(pen, {{-1, -0.65F}, {-1, 0.65F}});
        stroke(pen, {{-1, 0}, {1, 0}});
        stroke(pen, {{1, -0.65F}, {1, 0.65F}});
        break;
    case SQUALL_UI_ICON_STEP:
        stroke(pen, {{-1.1F, 0.7F}, {0, 0.7F}, {0, -0.7F}, {1.1F, -0.7F}});
        break;
    case SQUALL_UI_ICON_DELETE:
        stroke(pen, {{-0.95F, -0.7F}, {0.95F, -0.7F}});
        stroke(pen, {{-0.35F, -1}, {0.35F, -1}});
        fill(pen, {{-0.75F, -0.35F}, {0.75F, -0.35F}, {0.55F, 1.1F}, {-0.55F, 1.1F}});
        break;
    case SQUALL_UI_ICON_CLOSE:
        stroke(pen, {{-0.65F, -0.65F}, {0.65F, 0.65F}});
        stroke(pen, {{-0.65F, 0.65F}, {0.65F, -0.65F}});
        break;
    case SQUALL_UI_ICON_EDIT:
        fill(pen, {{-1, 1}, {-0.85F, 0.3F}, {0.2F, -0.75F}, {0.75F, -0.2F}, {-0.3F, 0.85F}});
        fill(pen, {{0.37F, -0.92F}, {0.6F, -1.15F}, {1.15F, -0.6F}, {0.92F, -0.37F}});
        break;
    case SQUALL_UI_ICON_PLAY:
        fill(pen, {{-0.7F, -1}, {1, 0}, {-0.7F, 1}});
        break;
    case SQUALL_UI_ICON_PAUSE:
        for (const float x : {-0.8F, 0.25F})
            fill(pen, {{x, -0.9F}, {x + 0.55F, -0.9F}, {x + 0.55F, 0.9F}, {x, 0.9F}});
        break;
    case SQUALL_UI_ICON_REWIND:
        fill(pen, {{-0.9F, -0.9F}, {-0.55F, -0.9F}, {-0.55F, 0.9F}, {-0.9F, 0.9F}});
        fill(pen, {{-0.5F, 0}, {0.9F, -0.9F}, {0.9F, 0.9F}});
        break;
    }
}

ImVec2 item_centre()
{
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    return {(min.x + max.x) / 2, (min.y + max.y) / 2};
}

void flow(float width)
{
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width)
        ImGui::NewLine();
}

} // namespace

bool squall_ui_icon_button(squall_ui_icon icon, bool lit, const char *help)
{
    const float side = ImGui::GetFrameHeight();
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y)
        ImGui::SameLine();
    ImGui::PushID(icon_names[icon]);
    const bool used = ImGui::Button("##icon", {side, side});
    ImGui::PopID();
    draw_icon(icon,
              {item_centre(), lit ? ImGui::GetColorU32(ImGuiCol_CheckMark)
                                  : ImGui::GetColorU32(ImGuiCol_Text, ImGui::IsItemHovered() ? 1 : 0.6F)});
    squall_ui_explain(help);
    return squall_ui_named(squall_ui_scope() + " " + icon_names[icon], used);
}

void squall_ui_flow(const char *label)
{
    flow(ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x);
}

bool squall_ui_file_tab(const char *label, bool selected, bool edited, bool first, bool *closed)
{
    const ImGuiStyle &style = ImGui::GetStyle();
    const std::string text = squall_ui_literal(label);
    const float side = ImGui::GetFrameHeight();
    const float dot_room = 0.8F * ImGui::GetFontSize();
    const float cross_room = closed ? side : style.FramePadding.x;
    const float width =
        std::min(ImGui::CalcTextSize(text.c_str()).x + dot_room + style.FramePadding.x / 2 + cross_room,
                 ImGui::GetContentRegionAvail().x);
    if (!first)
        flow(width);
    const bool used = ImGui::InvisibleButton("file", {width, side});
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    const float middle = item_centre().y;
    const bool on_cross = closed && ImGui::IsItemHovered() && ImGui::GetMousePos().x > max.x - side;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(
        min, max,
        ImGui::GetColorU32(ImGui::IsItemHovered() || selected ? ImGuiCol_ButtonHovered : ImGuiCol_Button),
        style.FrameRounding, ImDrawFlags_RoundCornersTop);
    if (selected)
        list->AddRectFilled({min.x, max.y - side / 10}, max, ImGui::GetColorU32(ImGuiCol_CheckMark));
    if (edited)
        list->AddCircleFilled({min.x + 0.65F * dot_room, middle}, dot_room / 4,
                              ImGui::GetColorU32(ImGuiCol_CheckMark));
    list->PushClipRect(min, {max.x - cross_room + 1, max.y}, true);
    list->AddText({min.x + dot_room + style.FramePadding.x / 2, min.y + style.FramePadding.y},
                  ImGui::GetColorU32(ImGuiCol_Text, selected ? 1 : 0.7F), text.c_str());
    list->PopClipRect();
    if (closed) {
        draw_icon(SQUALL_UI_ICON_CLOSE,
                  {{max.x - side / 2, middle}, ImGui::GetColorU32(ImGuiCol_Text, on_cross ? 1 : 0.45F)});
        squall_ui_name_point((std::string("Close ") + label).c_str(), {max.x - side / 2, middle});
        *closed = used && on_cross;
    }
    return squall_ui_named(label, used && !on_cross);
}
