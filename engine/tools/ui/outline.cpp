// Rows are drawn by hand: the font has no eye or padlock, and a long label must give way to them.
#include "tools/ui/outline.h"

#include "tools/ui/private.h"

namespace
{

// In lines of text.
constexpr float card_left = 0.8F, card_top = 5.2F, card_width = 18;
constexpr float row_height = 1.4F, row_indent = 1.3F;

constexpr float most_of_window = 0.5F;
constexpr float faint = 0.35F, quiet = 0.62F;

ImU32 ink(float opacity)
{
    return ImGui::GetColorU32(ImGuiCol_Text, opacity);
}

// `size` is half of the icon's width.
void draw_eye(ImDrawList *list, ImVec2 at, float size, ImU32 color, bool shut)
{
    const float stroke = size / 4.5F;
    list->PathLineTo({at.x - size, at.y});
    list->PathBezierQuadraticCurveTo({at.x, at.y - 1.3F * size}, {at.x + size, at.y});
    list->PathBezierQuadraticCurveTo({at.x, at.y + 1.3F * size}, {at.x - size, at.y});
    list->PathStroke(color, 0, stroke);
    if (shut)
        list->AddLine({at.x - 0.8F * size, at.y + 0.8F * size}, {at.x + 0.8F * size, at.y - 0.8F * size},
                      color, stroke);
    else
        list->AddCircleFilled(at, size / 3, color);
}

void draw_padlock(ImDrawList *list, ImVec2 at, float size, ImU32 color, bool shut)
{
    constexpr float half_turn = 3.14159F;
    const float shackle = at.x + (shut ? 0 : 0.6F * size);
    list->PathLineTo({shackle - 0.42F * size, at.y});
    list->PathArcTo({shackle, at.y - 0.45F * size}, 0.42F * size, half_turn, 2 * half_turn);
    list->PathLineTo({shackle + 0.42F * size, at.y - (shut ? 0 : 0.2F * size)});
    list->PathStroke(color, 0, size / 4.5F);
    list->AddRectFilled({at.x - 0.7F * size, at.y - 0.1F * size}, {at.x + 0.7F * size, at.y + 0.9F * size},
                        color, size / 5);
}

// It shows while it is on, or the pointer is on its row.
bool toggle(const std::string &name, const char *help, decltype(draw_eye) draw, bool on, bool pointed)
{
    const float side = row_height * ImGui::GetFontSize();
    ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool used = squall_ui_named(name, ImGui::InvisibleButton(name.c_str(), {side, side}));
    const bool hovered = ImGui::IsItemHovered();
    if (on || pointed)
        draw(ImGui::GetWindowDrawList(), {corner.x + side / 2, corner.y + side / 2}, side / 3.2F,
             on ? ImGui::GetColorU32(ImGuiCol_CheckMark) : ink(hovered ? 1 : quiet), on);
    if (hovered)
        ImGui::SetTooltip("%s", help);
    return used;
}

// On the line whose corner is `at`. The label is cut short of the note, which ends at `right`.
void write(ImVec2 at, float right, const char *label, const char *note, float opacity)
{
    const float line = ImGui::GetFontSize();
    const float top = std::floor(at.y + (row_height - 1) * line / 2);
    const float note_left = std::floor(right - ImGui::CalcTextSize(note).x);
    const ImVec4 clip = {at.x, at.y, note_left - line / 2, at.y + row_height * line};
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddText(nullptr, 0, {std::floor(at.x + row_indent * line), top}, ink(opacity), label, nullptr, 0,
                  &clip);
    list->AddText({note_left, top}, ink(std::min(opacity, quiet)), note);
}

} // namespace

bool squall_ui_begin_outline(char *search, size_t size, bool take_keyboard)
{
    const float line = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({card_left * line, card_top * line});
    ImGui::SetNextWindowSizeConstraints({card_width * line, 0}, {card_width * line, FLT_MAX});
    ImGui::SetNextWindowBgAlpha(0.93F);
    ImGui::Begin("outline", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
    if (take_keyboard)
        squall_ui_focus_next();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        squall_ui_named("Find", ImGui::InputTextWithHint("##search", "Find (Ctrl+F)", search, size,
                                                         ImGuiInputTextFlags_EnterReturnsTrue |
                                                             ImGuiInputTextFlags_AutoSelectAll));
    const float above_foot =
        squall_ui_foot_top() - ImGui::GetCursorScreenPos().y - ImGui::GetStyle().WindowPadding.y;
    const float room = std::max(line, std::min(most_of_window * ImGui::GetIO().DisplaySize.y, above_foot));
    const float needed = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("height"), room);
    ImGui::BeginChild("rows", {0, std::min(needed, room)}, false,
                      ImGuiWindowFlags_NoNav | (needed > room ? 0 : ImGuiWindowFlags_NoScrollbar));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    return entered;
}

void squall_ui_end_outline(void)
{
    const float needed = ImGui::GetCursorPosY();
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::GetStateStorage()->SetFloat(ImGui::GetID("height"), std::max(needed, ImGui::GetFontSize()));
    ImGui::End();
}

bool squall_ui_outline_group(const char *title, size_t count, bool held_open, bool opens)
{
    const float line = ImGui::GetFontSize();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size = {std::max(line, ImGui::GetContentRegionAvail().x), row_height * line};
    bool *open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title));
    const bool used = squall_ui_named(std::string("outline ") + title, ImGui::InvisibleButton(title, size));
    *open = opens || *open != used;
    const bool shown = *open || held_open;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled({at.x, at.y + 1}, {at.x + size.x, at.y + size.y - 1},
                        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_HeaderHovered : ImGuiCol_Header),
                        ImGui::GetStyle().FrameRounding);
    const ImVec2 hub = {at.x + row_indent * line / 2, at.y + size.y / 2};
    const ImVec2 way = {shown ? 0 : line / 4, shown ? line / 4 : 0};
    list->AddTriangleFilled({hub.x + way.x, hub.y + way.y},
                            {hub.x - way.x / 2 - way.y, hub.y - way.y / 2 + way.x},
                            {hub.x - way.x / 2 + way.y, hub.y - way.y / 2 - way.x}, ink(quiet));
    write(at, at.x + size.x - line / 2, title, std::to_string(count).c_str(), 1);
    return shown;
}

squall_ui_outline_part squall_ui_show_outline_row(const squall_ui_outline_row *row)
{
    const float side = row_height * ImGui::GetFontSize();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end = {at.x + ImGui::GetContentRegionAvail().x, at.y + side};
    const float label_width = std::max(side, end.x - at.x - 2 * side);
    if (!ImGui::IsRectVisible(at, end)) {
        ImGui::Dummy({label_width, side});
        if (row->reveal)
            ImGui::SetScrollHereY();
        return SQUALL_UI_ROW_NOTHING;
    }
    const bool pointed = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImGui::IsMouseHoveringRect(at, end);
    if (row->selected || pointed)
        ImGui::GetWindowDrawList()->AddRectFilled(
            {at.x, at.y + 1}, {end.x, end.y - 1},
            ImGui::GetColorU32(row->selected ? ImGuiCol_TabActive : ImGuiCol_Header),
            ImGui::GetStyle().FrameRounding);
    write(at, at.x + label_width, row->label, row->note, row->hidden ? faint : 1);
    const std::string name = std::string("outline ") + row->id;
    const bool chosen = squall_ui_named(name, ImGui::InvisibleButton(row->id, {label_width, side}));
    if (!row->has_toggles)
        return chosen ? SQUALL_UI_ROW_LABEL : SQUALL_UI_ROW_NOTHING;
    const bool eye = toggle(name + " eye", row->hidden ? "Show" : "Hide", draw_eye, row->hidden, pointed);
    const bool padlock =
        toggle(name + " padlock", row->locked ? "Unlock" : "Lock", draw_padlock, row->locked, pointed);
    return chosen    ? SQUALL_UI_ROW_LABEL
           : eye     ? SQUALL_UI_ROW_EYE
           : padlock ? SQUALL_UI_ROW_PADLOCK
                     : SQUALL_UI_ROW_NOTHING;
}
