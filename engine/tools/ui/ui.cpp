// This folder has the program's only C++. It holds the look, and no logic: the panels are written in C.
// It keeps to Dear ImGui's public API, as it is from 1.86 on.
#include "tools/ui/private.h"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace
{

constexpr float font_size = 15;
constexpr float margin = 12;
constexpr float panel_width = 392;
constexpr float label_width = 84;
constexpr float value_width = 76;
constexpr float bars_height = 36;
constexpr float help_width = 1060;
constexpr float help_height = 460;
constexpr float roomy_width = 760;
constexpr float roomy_height = 440;

constexpr ImU32 text_color = IM_COL32(232, 236, 242, 255);
constexpr ImU32 faint_text_color = IM_COL32(158, 169, 184, 255);
constexpr ImU32 accent = IM_COL32(255, 196, 107, 255);
constexpr ImU32 selected_fill = IM_COL32(150, 105, 40, 255);
constexpr ImU32 control = IM_COL32(255, 255, 255, 20);
constexpr ImU32 hovered = IM_COL32(255, 255, 255, 42);
constexpr ImU32 pressed = IM_COL32(255, 196, 107, 84);

enum font_index { regular, bold, monospace };

const struct {
    ImU32 color;
    font_index font;
} tones[] = {
    {text_color, regular}, {faint_text_color, regular},          {text_color, bold},
    {accent, bold},        {IM_COL32(255, 138, 128, 255), bold}, {text_color, monospace},
};

// By squall_ui_place: the point of the window, and of the card, that meet.
const struct {
    const char *name;
    float x, y;
    float backing;
} places[] = {
    {"readout", 0, 0, 0.62F},        {"help", 0.5F, 0.5F, 0.9F}, {"notice", 0.5F, 1, 0.8F},
    {"problems", 0, 1, 0.94F},       {"timeline", 0, 1, 0.93F},  {"panel", 1, 0, 0.93F},
    {"question", 0.5F, 0.4F, 0.97F},
};

float scale = 1;   // Logical units to each of the sizes above.
float density = 1; // Pixels to a logical unit, as the fonts were baked.
float shrink = 1;  // Of the card that is being filled.
float foot_height; // Of the cards along the bottom so far in this frame. The next goes above them.
bool panel_shown, panel_was_shown;
bool keys_waiting, typing_ends;
bool page_measured;
std::string fonts; // Their folder.
squall_ui_visitor *visitor;
void *visitor_user;

void add_font(const char *name, float size)
{
    const std::string path = fonts + "/" + name;
    static const ImWchar letters[] = {0x20,   0x24F,  0x370,  0x4FF,  0x200B, 0x2027,
                                      0x2190, 0x2193, 0x2212, 0x2212, 0};
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    std::error_code ignored;
    if (std::filesystem::exists(std::filesystem::u8path(path), ignored))
        atlas->AddFontFromFileTTF(path.c_str(), size * scale * density, nullptr, letters);
    else
        atlas->AddFontDefault();
}

void add_fonts()
{
    add_font("DejaVuSans.ttf", font_size);
    add_font("DejaVuSans-Bold.ttf", font_size);
    add_font("DejaVuSansMono.ttf", font_size - 1);
}

// A framebuffer's scale comes after its window opens, and changes from one display to the next. From 1.92
// on ImGui follows it by itself.
void bake_fonts_for_framebuffer()
{
#if IMGUI_VERSION_NUM < 19200
    ImGuiIO &io = ImGui::GetIO();
    constexpr float steps = 8; // A fractional scale wavers as the window is resized.
    const float wanted = std::max(1.0F, std::round(io.DisplayFramebufferScale.x * steps) / steps);
    if (wanted == density)
        return;
    density = wanted;
    io.FontGlobalScale = 1 / density;
    io.Fonts->Clear();
    add_fonts();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void set_style()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {5, 5};
    style.ScrollbarSize = 10;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(scale);
    const struct {
        ImGuiCol part;
        ImU32 color;
    } colors[] = {
        {ImGuiCol_Text, text_color},
        {ImGuiCol_WindowBg, IM_COL32(17, 21, 29, 255)},
        {ImGuiCol_PopupBg, IM_COL32(38, 44, 56, 255)},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_CheckMark, accent},
        {ImGuiCol_SliderGrab, selected_fill},
        {ImGuiCol_SliderGrabActive, selected_fill},
        {ImGuiCol_PlotHistogram, selected_fill},
        {ImGuiCol_Tab, control},
        {ImGuiCol_TabHovered, IM_COL32(176, 126, 54, 255)},
        {ImGuiCol_TabActive, selected_fill},
    };
    for (const auto &entry : colors)
        style.Colors[entry.part] = ImColor(entry.color);
    // Each of these is followed by its hovered and its active colour.
    static const ImGuiCol controls[] = {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header};
    for (const ImGuiCol first : controls) {
        style.Colors[first] = ImColor(control);
        style.Colors[first + 1] = ImColor(hovered);
        style.Colors[first + 2] = ImColor(pressed);
    }
}

void write(squall_ui_tone tone, const char *format, va_list arguments)
{
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[tones[tone].font]);
    ImGui::PushStyleColor(ImGuiCol_Text, tones[tone].color);
    ImGui::TextV(format, arguments);
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

// Writes a label on the left, and returns the id for a control that fills the rest of the line.
const char *labelled(const char *label)
{
    static char id[128];
    ImGui::AlignTextToFramePadding();
    squall_ui_text(SQUALL_UI_QUIET, "%s", label);
    squall_ui_same_line(label_width);
    ImGui::SetNextItemWidth(-FLT_MIN);
    std::snprintf(id, sizeof id, "##%s", label);
    return id;
}

// The value stands beside the track, where the handle cannot cover it.
bool slide(const char *label, float *value, float min, float max, const char *shown, ImGuiSliderFlags flags)
{
    const char *id = labelled(label);
    ImGui::SetNextItemWidth(-value_width * scale);
    // ImGui draws nothing of a text after "##", but still takes from it the format to type in.
    const std::string unseen = std::string("##") + (std::strchr(shown, '%') ? shown : "%.2f");
    const bool used =
        ImGui::SliderFloat(id, value, min, max, unseen.c_str(), ImGuiSliderFlags_AlwaysClamp | flags);
    squall_ui_named(std::string(label) + " slider", used);
    ImGui::SameLine();
    squall_ui_text(SQUALL_UI_PLAIN, shown, *value);
    return used;
}

} // namespace

void squall_ui_open(GLFWwindow *window, const char *font_folder)
{
    fonts = font_folder;
    // Where windows are measured in pixels, the interface has to grow by itself.
    int width = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &width, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    if (width == pixels)
        glfwGetWindowContentScale(window, &scale, nullptr);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // A slow frame makes one click of two, and the digits meant for the number would change the weather.
    ImGui::GetIO().ConfigDragClickToInputText = true;
    add_fonts();
    set_style();
    // The back end gets the mouse, but not the keys.
    const GLFWkeyfun on_key = glfwSetKeyCallback(window, nullptr);
    const GLFWcharfun on_character = glfwSetCharCallback(window, nullptr);
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void squall_ui_close(void)
{
    if (!ImGui::GetCurrentContext())
        return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void squall_ui_begin_frame(const squall_input *input, bool with_mouse)
{
    ImGui::GetIO().ConfigFlags = with_mouse ? 0 : ImGuiConfigFlags_NoMouse;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    bake_fonts_for_framebuffer();
    keys_waiting = squall_ui_feed_keys(*input);
    ImGui::NewFrame();
    panel_was_shown = panel_shown;
    panel_shown = false;
    foot_height = 0;
}

void squall_ui_end_typing(void)
{
    typing_ends = true;
}

void squall_ui_end_frame(void)
{
    if (typing_ends && !keys_waiting && squall_ui_has_keyboard())
        ImGui::SetWindowFocus(nullptr);
    typing_ends &= keys_waiting;
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void squall_ui_visit_controls(squall_ui_visitor *visit, void *user)
{
    visitor = visit;
    visitor_user = user;
}

void squall_ui_name_point(const char *name, squall_screen_point centre)
{
    if (visitor)
        visitor(visitor_user, name, centre);
}

bool squall_ui_named(const std::string &name, bool used)
{
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImVec2 centre = {(min.x + max.x) / 2, (min.y + max.y) / 2};
    if (ImGui::IsRectVisible(centre, centre))
        squall_ui_name_point(name.c_str(), {centre.x, centre.y});
    return used;
}

bool squall_ui_has_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool squall_ui_has_keyboard(void)
{
    return ImGui::GetIO().WantTextInput;
}

const char *squall_ui_clipboard(void)
{
    const char *text = ImGui::GetClipboardText();
    return text ? text : "";
}

void squall_ui_set_clipboard(const char *text)
{
    ImGui::SetClipboardText(text);
}

bool squall_ui_is_cramped(void)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return size.x < roomy_width * scale || size.y < roomy_height * scale;
}

float squall_ui_panel_share(void)
{
    return std::min(1.0F, (panel_width + margin) * scale / std::max(1.0F, ImGui::GetIO().DisplaySize.x));
}

void squall_ui_begin(squall_ui_place place, float opacity)
{
    const auto &spot = places[place];
    const bool panel = place == SQUALL_UI_PANEL;
    const float gap = margin * scale;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float taken =
        panel_was_shown && place < SQUALL_UI_PANEL && place != SQUALL_UI_HELP ? panel_width * scale + gap : 0;
    const ImVec2 room = {std::max(1.0F, display.x - taken - 2 * gap), std::max(1.0F, display.y - 2 * gap)};
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                             ImGuiWindowFlags_NoNav;
    // A card that took the focus would close any menu, and end any typing or drag.
    if (place < SQUALL_UI_TIMELINE)
        flags |=
            ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoFocusOnAppearing;
    panel_shown |= panel;
    const bool fixed = panel || place == SQUALL_UI_TIMELINE;
    const float width = panel ? std::min(panel_width * scale, room.x) : room.x;
    const float lift = spot.y == 1 ? foot_height : 0;
    ImGui::SetNextWindowPos({gap + room.x * spot.x, gap + room.y * spot.y - lift}, ImGuiCond_Always,
                            {spot.x, spot.y});
    ImGui::SetNextWindowSizeConstraints({fixed ? width : 0, 0}, {width, room.y});
    if (!panel && room.x < label_width * scale)
        opacity = 0; // The panel has left no room.
    ImGui::SetNextWindowBgAlpha(spot.backing * opacity);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, opacity);
    // The help cannot scroll, so it shrinks to fit.
    shrink = place == SQUALL_UI_HELP
                 ? std::clamp(std::min(room.x / help_width, room.y / help_height) / scale, 0.5F, 1.0F)
                 : 1;
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {spacing.x, spacing.y * shrink * shrink});
    if (place == SQUALL_UI_QUESTION || (place == SQUALL_UI_HELP && panel_was_shown))
        ImGui::SetNextWindowFocus();
    ImGui::Begin(spot.name, nullptr, flags);
    ImGui::SetWindowFontScale(shrink);
    if (spot.y == 1)
        foot_height += ImGui::GetWindowHeight() + gap;
    const bool wraps = place == SQUALL_UI_PROBLEMS || place == SQUALL_UI_NOTICE;
    ImGui::PushTextWrapPos(panel ? 0 : wraps ? room.x - ImGui::GetStyle().WindowPadding.x : -1);
}

float squall_ui_foot_top()
{
    return ImGui::GetIO().DisplaySize.y - margin * scale - foot_height;
}

ImVec4 squall_ui_take_foot(float height)
{
    const float gap = margin * scale, bottom = squall_ui_foot_top();
    foot_height += height + gap;
    return {gap, bottom - height,
            std::max(2 * gap, ImGui::GetIO().DisplaySize.x - panel_width * scale - 2 * gap), bottom};
}

void squall_ui_end(void)
{
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar(2);
}

bool squall_ui_begin_tabs(void)
{
    return ImGui::BeginTabBar("tabs");
}

void squall_ui_end_tabs(void)
{
    ImGui::EndTabBar();
}

bool squall_ui_begin_tab(const char *title, bool turn_to_it)
{
    return squall_ui_named(
        title, ImGui::BeginTabItem(title, nullptr, turn_to_it ? ImGuiTabItemFlags_SetSelected : 0));
}

void squall_ui_end_tab(void)
{
    ImGui::EndTabItem();
}

// ImGui cannot fit a child window to its contents, so each page keeps the height that it last needed.
void squall_ui_begin_page(void)
{
    const float foot = ImGui::GetIO().DisplaySize.y - margin * scale - ImGui::GetStyle().WindowPadding.y;
    const float room = std::max(1.0F, foot - ImGui::GetCursorScreenPos().y);
    const float needed = ImGui::GetStateStorage()->GetFloat(ImGui::GetID("height"), room);
    page_measured =
        ImGui::BeginChild("page", {0, std::min(needed, room)}, false,
                          ImGuiWindowFlags_NoNav | (needed > room ? 0 : ImGuiWindowFlags_NoScrollbar));
    ImGui::PushTextWrapPos(0);
}

void squall_ui_end_page(void)
{
    const float needed = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y;
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
    if (page_measured)
        ImGui::GetStateStorage()->SetFloat(ImGui::GetID("height"), std::max(1.0F, needed));
}

void squall_ui_scroll_to_top(void)
{
    ImGui::SetScrollY(0);
}

void squall_ui_same_line(float indent)
{
    ImGui::SameLine(indent * scale * shrink);
}

void squall_ui_begin_column(void)
{
    ImGui::BeginGroup();
}

void squall_ui_end_column(void)
{
    ImGui::EndGroup();
}

void squall_ui_text(squall_ui_tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write(tone, format, arguments);
    va_end(arguments);
}

void squall_ui_heading(const char *title)
{
    ImGui::Spacing();
    squall_ui_text(SQUALL_UI_ACCENT, "%s", title);
}

void squall_ui_row(const char *label, const char *format, ...)
{
    squall_ui_text(SQUALL_UI_QUIET, "%s", label);
    squall_ui_same_line(std::max(label_width, ImGui::GetItemRectSize().x / scale + margin));
    va_list arguments;
    va_start(arguments, format);
    write(SQUALL_UI_PLAIN, format, arguments);
    va_end(arguments);
}

void squall_ui_progress_bar(const char *label, float share, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    labelled(label);
    ImGui::ProgressBar(share, {-FLT_MIN, 0}, text);
}

int squall_ui_bars(const char *id, const squall_ui_bar *bars, int count, bool *clicked)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {std::max(1.0F, ImGui::GetContentRegionAvail().x), bars_height * scale};
    const bool used =
        ImGui::InvisibleButton(id, {size.x, size.y + (bars[0].mark ? ImGui::GetFontSize() : 0)});
    const float step = size.x / static_cast<float>(count);
    const int under = std::clamp(static_cast<int>((ImGui::GetMousePos().x - corner.x) / step), 0, count - 1);
    const int pointed = ImGui::IsItemHovered() ? under : -1;
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) {
        const float left = corner.x + step * static_cast<float>(i);
        const float foot = corner.y + size.y;
        list->AddRectFilled({left, corner.y}, {left + step - 1, foot}, i == pointed ? hovered : control);
        list->AddRectFilled({left, foot - size.y * std::clamp(bars[i].height, 0.0F, 1.0F)},
                            {left + step - 1, foot}, squall_ui_pack(bars[i].color));
        if (bars[i].mark)
            list->AddText({left, foot + 1}, faint_text_color, bars[i].mark);
    }
    if (clicked)
        *clicked = used;
    return pointed;
}

void squall_ui_tooltip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ImGui::SetTooltipV(format, arguments);
    va_end(arguments);
}

void squall_ui_label(float x, float y, squall_color srgb, const char *text)
{
    const ImVec2 size = ImGui::CalcTextSize(text);
    const ImVec2 at = {std::floor(x - size.x / 2), std::floor(y - size.y / 2)};
    const float pad = 3 * scale;
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({at.x - pad, at.y - 1}, {at.x + size.x + pad, at.y + size.y + 1},
                        ImGui::GetColorU32(ImGuiCol_WindowBg, 0.7F), pad);
    list->AddText(at, squall_ui_pack(srgb), text);
}

void squall_ui_fill(float left, float top, float right, float bottom, squall_color srgb, float opacity)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {left * size.x, top * size.y}, {right * size.x, bottom * size.y}, squall_ui_pack(srgb, opacity));
}

void squall_ui_dot(float x, float y, float radius, squall_color srgb)
{
    ImGui::GetBackgroundDrawList()->AddCircleFilled({x, y}, radius * scale + 1.5F, IM_COL32(0, 0, 0, 170));
    ImGui::GetBackgroundDrawList()->AddCircleFilled({x, y}, radius * scale, squall_ui_pack(srgb));
}

void squall_ui_line(float x, float y, float to_x, float to_y, squall_color srgb)
{
    ImGui::GetBackgroundDrawList()->AddLine({x, y}, {to_x, to_y}, squall_ui_pack(srgb), 3 * scale);
}

void squall_ui_marquee(squall_screen_point from, squall_screen_point to)
{
    const ImVec2 min = {std::min(from.x, to.x), std::min(from.y, to.y)};
    const ImVec2 max = {std::max(from.x, to.x), std::max(from.y, to.y)};
    ImGui::GetBackgroundDrawList()->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.12F));
    ImGui::GetBackgroundDrawList()->AddRect(min, max, accent, 0, 0, scale);
}

bool squall_ui_button(const char *label)
{
    return squall_ui_named(label, ImGui::Button(label));
}

bool squall_ui_tile(const char *label, bool selected, size_t place, size_t across)
{
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float line = ImGui::GetContentRegionAvail().x;
    if (place % across)
        ImGui::SameLine();
    ImGui::PushID(static_cast<int>(place));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleColor(ImGuiCol_Button, selected ? selected_fill : control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, selected ? selected_fill : hovered);
    const bool used = ImGui::Button(squall_ui_literal(label).c_str(),
                                    {std::floor((line + gap) / static_cast<float>(across) - gap), 0});
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
    ImGui::PopID();
    return squall_ui_named(label, used);
}

bool squall_ui_checkbox(const char *label, bool *on)
{
    return squall_ui_named(label, ImGui::Checkbox(label, on));
}

bool squall_ui_slider(const char *label, float *value, float min, float max, const char *shown)
{
    return slide(label, value, min, max, shown, ImGuiSliderFlags_NoRoundToFormat);
}

bool squall_ui_log_slider(const char *label, float *value, float min, float max, const char *shown)
{
    return slide(label, value, min, max, shown, ImGuiSliderFlags_Logarithmic);
}

int squall_ui_drag_steps(const char *label, const char *shown)
{
    constexpr float steps_per_pixel = 0.25F;
    int steps = 0;
    ImGui::DragInt(labelled(label), &steps, steps_per_pixel, 0, 0, "", ImGuiSliderFlags_NoInput);
    // Written here, because ImGui would take it for a format.
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float inset = std::max(0.0F, (ImGui::GetItemRectSize().x - ImGui::CalcTextSize(shown).x) / 2);
    ImGui::GetWindowDrawList()->AddText({corner.x + inset, corner.y + ImGui::GetStyle().FramePadding.y},
                                        text_color, shown);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    squall_ui_named(label, steps);
    return steps;
}
