// Cells are drawn by hand, so that those out of view cost next to nothing.
#include "tools/ui/gallery.h"

#include "tools/ui/private.h"

namespace
{

// In lines of text.
constexpr float cell_width = 6.2F, label_height = 1.25F, label_size = 0.86F;
constexpr float usual_height = 16.6F, least_height = 9.6F, grip_height = 0.6F;
constexpr float search_width = 13, tip_width = 22;
constexpr float menu_width = 27.5F, menu_height = 20;

constexpr float picture_shape = 0.75F, most_of_window = 0.7F;
constexpr float quiet = 0.62F, faint = 0.3F;

struct {
    size_t columns, cells;
    ImVec2 cell;
} grid;

ImU32 ink(float opacity)
{
    return ImGui::GetColorU32(ImGuiCol_Text, opacity);
}

ImTextureID texture_id(unsigned texture)
{
    // Its type depends on ImGui's version.
    return (ImTextureID)(uintptr_t)texture; // NOLINT(performance-no-int-to-ptr)
}

void begin_grid(ImVec2 size)
{
    ImGui::BeginChild("grid", size, false, ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float line = ImGui::GetFontSize(), gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x;
    const float columns = std::max(1.0F, std::round(room / (cell_width * line + gap)));
    const float width = std::max(line, std::floor(room / columns - gap));
    grid = {
        static_cast<size_t>(columns), 0, {width, std::floor(width * picture_shape + label_height * line)}};
}

void end_grid(const char *if_empty)
{
    if (!grid.cells) {
        ImGui::PushTextWrapPos(0);
        ImGui::Spacing();
        squall_ui_text(SQUALL_UI_QUIET, "%s", if_empty);
        ImGui::PopTextWrapPos();
    }
    ImGui::EndChild();
}

// `size` is half of the icon's width.
void draw_speaker(ImDrawList *list, ImVec2 at, float size)
{
    const ImU32 color = IM_COL32(150, 205, 140, 255);
    list->AddRectFilled({at.x - size, at.y - 0.28F * size}, {at.x - 0.5F * size, at.y + 0.28F * size}, color);
    list->AddTriangleFilled({at.x - 0.9F * size, at.y}, {at.x - 0.1F * size, at.y - 0.7F * size},
                            {at.x - 0.1F * size, at.y + 0.7F * size}, color);
    for (const float radius : {0.55F, 0.95F}) {
        list->PathArcTo({at.x - 0.1F * size, at.y}, radius * size, -0.8F, 0.8F);
        list->PathStroke(color, 0, size / 8);
    }
}

void draw_warning(ImDrawList *list, ImVec2 at, float size)
{
    const ImU32 color = IM_COL32(240, 150, 90, 255);
    list->AddTriangle({at.x, at.y - 0.85F * size}, {at.x + size, at.y + 0.8F * size},
                      {at.x - size, at.y + 0.8F * size}, color, size / 8);
    list->AddLine({at.x, at.y - 0.3F * size}, {at.x, at.y + 0.25F * size}, color, size / 7);
    list->AddCircleFilled({at.x + 0.5F, at.y + 0.5F * size}, size / 10, color);
}

// Centred, and cut short with an ellipsis if it must be.
void write_label(ImDrawList *list, ImVec2 at, float width, std::string label, ImU32 color)
{
    const float size = std::round(label_size * ImGui::GetFontSize());
    const auto measure = [size](const std::string &text) {
        return ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, text.c_str()).x;
    };
    if (measure(label) > width) {
        const char *end = nullptr;
        ImGui::GetFont()->CalcTextSizeA(size, width - measure("…"), 0, label.c_str(), nullptr, &end);
        label = label.substr(0, static_cast<size_t>(end - label.c_str())) + "…";
    }
    list->AddText(ImGui::GetFont(), size, {std::floor(at.x + (width - measure(label)) / 2), at.y}, color,
                  label.c_str());
}

void explain(const squall_ui_thumbnail &thumbnail)
{
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(tip_width * ImGui::GetFontSize());
    squall_ui_text(SQUALL_UI_STRONG, "%s", thumbnail.id);
    if (*thumbnail.caption)
        squall_ui_text(thumbnail.icon == SQUALL_UI_BROKEN_ICON ? SQUALL_UI_ALARM : SQUALL_UI_PLAIN, "%s",
                       thumbnail.caption);
    squall_ui_text(SQUALL_UI_QUIET, "%s", thumbnail.place);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

// The card's upper edge, by which it is made taller.
void show_grip(squall_ui_browser &browser)
{
    const float line = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetWindowPos(), start = ImGui::GetCursorScreenPos();
    const float middle = corner.x + ImGui::GetWindowWidth() / 2;
    ImGui::SetCursorScreenPos(corner);
    squall_ui_named("Assets grip",
                    ImGui::InvisibleButton("grip", {ImGui::GetWindowWidth(), grip_height * line}));
    const bool in_use = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (in_use)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive())
        browser.height = (browser.corners[1].y - ImGui::GetMousePos().y) / line + grip_height / 2;
    ImGui::GetWindowDrawList()->AddRectFilled({middle - 1.2F * line, corner.y + 0.22F * line},
                                              {middle + 1.2F * line, corner.y + 0.42F * line},
                                              ink(in_use ? quiet : faint / 2), line);
    ImGui::SetCursorScreenPos(start);
}

bool show_switch(const char *label, bool on)
{
    ImGui::PushStyleColor(ImGuiCol_Button, on ? ImGui::GetColorU32(ImGuiCol_TabActive) : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(on ? ImGuiCol_TabActive : ImGuiCol_FrameBgHovered));
    const bool used = squall_ui_button(label);
    ImGui::PopStyleColor(2);
    return used;
}

float button_width(const char *label)
{
    return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x +
           ImGui::GetStyle().ItemSpacing.x;
}

// The switches go where there is no room for them beside the search box.
void show_header(squall_ui_browser &browser)
{
    const float line = ImGui::GetFontSize();
    const float room = ImGui::GetContentRegionAvail().x - button_width("×");
    const float right = ImGui::GetCursorPosX() + room;
    float switches = button_width("This zone");
    for (const char *const *tab = browser.tabs; *tab; tab++)
        switches += button_width(*tab);
    const bool roomy = room > switches + search_width * line / 2;
    browser.tab = roomy ? browser.tab : 0;
    browser.own_only &= roomy;
    for (int i = 0; roomy && browser.tabs[i]; i++) {
        if (show_switch(browser.tabs[i], browser.tab == i)) {
            browser.tab = i;
            browser.wants_top = true;
        }
        ImGui::SameLine();
    }
    const float search = roomy ? std::min(search_width * line, room - switches) : room;
    if (roomy) {
        ImGui::SameLine(right - search - button_width("This zone"));
        browser.own_only ^= show_switch("This zone", browser.own_only);
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("Only what lies in the zone's folder");
        ImGui::SameLine();
    }
    if (browser.wants_keyboard)
        squall_ui_focus_next();
    ImGui::SetNextItemWidth(search);
    browser.entered = squall_ui_named(
        "Search",
        ImGui::InputTextWithHint("##search", "Search (Shift+X)", browser.search, sizeof browser.search,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll));
    browser.wants_top |= ImGui::IsItemEdited();
    browser.wants_keyboard = false;
    ImGui::SameLine();
    browser.closed = show_switch("×", false);
}

} // namespace

void squall_ui_begin_browser(squall_ui_browser *browser)
{
    const float line = ImGui::GetFontSize();
    const float wanted = browser->height != 0 ? browser->height : squall_ui_is_cramped() ? 0 : usual_height;
    const float height = std::floor(
        std::min(std::max(wanted, least_height) * line, most_of_window * ImGui::GetIO().DisplaySize.y));
    const ImVec4 foot = squall_ui_take_foot(height);
    browser->corners[0] = {foot.x, foot.y};
    browser->corners[1] = {foot.z, foot.w};
    ImGui::SetNextWindowPos({foot.x, foot.y});
    ImGui::SetNextWindowSize({foot.z - foot.x, height});
    ImGui::SetNextWindowBgAlpha(0.93F);
    ImGui::Begin("browser", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    show_grip(*browser);
    show_header(*browser);
    ImGui::Spacing();
    begin_grid({0, 0});
    if (browser->wants_top)
        ImGui::SetScrollY(0);
    browser->wants_top = false;
}

void squall_ui_end_browser(const char *if_empty)
{
    end_grid(if_empty);
    ImGui::End();
}

void squall_ui_begin_gallery(void)
{
    const float line = ImGui::GetFontSize();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    begin_grid({std::min(menu_width * line, most_of_window * display.x),
                std::min(menu_height * line, most_of_window * display.y)});
}

void squall_ui_end_gallery(const char *if_empty, bool chosen)
{
    end_grid(if_empty);
    if (chosen)
        ImGui::CloseCurrentPopup();
}

bool squall_ui_next_cell(void)
{
    if (grid.cells++ % grid.columns)
        ImGui::SameLine();
    if (ImGui::IsRectVisible(grid.cell))
        return true;
    ImGui::Dummy(grid.cell);
    return false;
}

bool squall_ui_show_thumbnail(const squall_ui_thumbnail *thumbnail, const squall_screen_point *press)
{
    const float line = ImGui::GetFontSize(), rounding = ImGui::GetStyle().FrameRounding;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 end = {at.x + grid.cell.x, at.y + grid.cell.y};
    const ImVec2 picture_end = {end.x, std::floor(at.y + grid.cell.x * picture_shape)};
    const ImVec2 middle = {std::floor((at.x + end.x) / 2), std::floor((at.y + picture_end.y) / 2)};
    ImGui::PushID(static_cast<int>(grid.cells));
    const bool clicked =
        squall_ui_named(std::string("asset ") + thumbnail->id, ImGui::InvisibleButton("cell", grid.cell));
    ImGui::PopID();
    const bool pointed = ImGui::IsItemHovered();
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(at, end,
                        ImGui::GetColorU32(thumbnail->chosen ? ImGuiCol_TabActive
                                           : pointed         ? ImGuiCol_HeaderHovered
                                                             : ImGuiCol_Header),
                        rounding);
    if (thumbnail->texture)
        list->AddImageRounded(texture_id(thumbnail->texture), at, picture_end, {0, 0}, {1, 1}, IM_COL32_WHITE,
                              rounding, ImDrawFlags_RoundCornersTop);
    else
        list->AddRectFilled(at, picture_end, IM_COL32(0, 0, 0, 70), rounding, ImDrawFlags_RoundCornersTop);
    if (thumbnail->icon != SQUALL_UI_NO_ICON)
        (thumbnail->icon == SQUALL_UI_SOUND_ICON ? draw_speaker : draw_warning)(list, middle, 1.1F * line);
    if (thumbnail->own) {
        const ImVec2 badge = {end.x - line / 2, at.y + line / 2};
        list->AddCircleFilled(badge, line / 3.6F, IM_COL32(0, 0, 0, 170));
        list->AddCircleFilled(badge, line / 5, ImGui::GetColorU32(ImGuiCol_CheckMark));
    }
    if (thumbnail->chosen || pointed)
        list->AddRect(at, end, thumbnail->chosen ? ImGui::GetColorU32(ImGuiCol_CheckMark) : ink(quiet),
                      rounding, 0, std::round(line / 15));
    write_label(list, {at.x + 2, std::floor(picture_end.y + line / 6)}, grid.cell.x - 4, thumbnail->label,
                ink(1));
    if (pointed && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
        explain(*thumbnail);
    if (!press)
        return clicked;
    const ImVec2 spot = {press->x, press->y};
    return spot.x >= at.x && spot.x < end.x && spot.y >= at.y && spot.y < end.y &&
           ImGui::IsRectVisible(spot, spot) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void squall_ui_show_carried(squall_screen_point pointer, unsigned texture, const char *words)
{
    const float line = ImGui::GetFontSize(), rounding = ImGui::GetStyle().FrameRounding;
    const ImVec2 pad = ImGui::GetStyle().FramePadding, text = ImGui::CalcTextSize(words);
    const ImVec2 picture = {texture ? 4 * line : 0, texture ? 4 * line * picture_shape : 0};
    const ImVec2 size = {picture.x + text.x + 2 * pad.x, std::max(picture.y, text.y + 2 * pad.y)};
    const ImVec2 at = {std::floor(pointer.x + line), std::floor(pointer.y + line)};
    ImDrawList *list = ImGui::GetForegroundDrawList();
    list->AddRectFilled(at, {at.x + size.x, at.y + size.y}, ImGui::GetColorU32(ImGuiCol_PopupBg, 0.92F),
                        rounding);
    if (texture)
        list->AddImageRounded(texture_id(texture), at, {at.x + picture.x, at.y + picture.y}, {0, 0}, {1, 1},
                              IM_COL32_WHITE, rounding, ImDrawFlags_RoundCornersLeft);
    list->AddText({at.x + picture.x + pad.x, std::floor(at.y + (size.y - text.y) / 2)}, ink(1), words);
}

bool squall_ui_is_over_card(void)
{
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}
