// The controls of the inspector. The file may refuse or round what is offered, so the
// control that is in use works on a copy of its value.
#include "tools/ui/private.h"

#include <cstring>
#include <vector>

namespace
{

// In lines of text.
constexpr float label_width = 7.8F;
constexpr float menu_width = 13;
constexpr float menu_height = 24;
constexpr float tip_width = 22;

constexpr size_t room_to_type = 4096;

std::vector<std::string> scopes;

float asked_width; // Of the next control; up to 0, what it leaves of the line.

float take_width()
{
    const float width = asked_width > 0 ? asked_width : ImGui::GetContentRegionAvail().x + asked_width;
    asked_width = 0;
    return std::max(1.0F, width);
}

} // namespace

void squall_ui_explain(const char *help)
{
    if (!help || !ImGui::IsItemHovered())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(tip_width * ImGui::GetFontSize());
    ImGui::TextUnformatted(help);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

const std::string &squall_ui_scope()
{
    return scopes.back();
}

void squall_ui_narrow(float lines)
{
    asked_width = lines * ImGui::GetFontSize();
}

void squall_ui_leave_room(int icons)
{
    asked_width = -static_cast<float>(icons) * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x);
}

size_t squall_ui_choose_page(const char *const *titles)
{
    size_t count = 0;
    while (titles[count])
        count++;
    const ImGuiID id = ImGui::GetID("chosen page");
    // It turns a frame late, so that a control on the last page can still report what was typed.
    const auto chosen = static_cast<size_t>(ImGui::GetStateStorage()->GetInt(id));
    for (size_t i = 0; i < count; i++)
        if (squall_ui_tile(titles[i], i == chosen, i, count))
            ImGui::GetStateStorage()->SetInt(id, static_cast<int>(i));
    return chosen;
}

void squall_ui_open_at_first(void)
{
    ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("fold"), true);
}

bool squall_ui_is_dragging(void)
{
    return ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
           !squall_ui_has_keyboard() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void squall_ui_begin_scope(const char *name)
{
    scopes.emplace_back(name);
    ImGui::PushID(name);
}

void squall_ui_end_scope(void)
{
    scopes.pop_back();
    ImGui::PopID();
}

bool squall_ui_begin_section(const char *title, const char *help)
{
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, ImGui::GetFontSize() / 2);
    // It closes a frame late, so that a control inside it can still report what was typed.
    const bool open = ImGui::GetStateStorage()->GetBool(ImGui::GetID("fold"));
    ImGui::TreeNodeEx("fold", ImGuiTreeNodeFlags_Framed | ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s",
                      squall_ui_literal(title).c_str());
    squall_ui_named(scopes.back(), open);
    squall_ui_explain(help);
    if (open)
        ImGui::TreePush("fold");
    ImGui::PopStyleVar();
    return open;
}

void squall_ui_end_section(void)
{
    ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, ImGui::GetFontSize() / 2);
    ImGui::TreePop();
    ImGui::PopStyleVar();
}

static bool begin_popup(const char *name, bool opens)
{
    if (opens)
        ImGui::OpenPopup(name);
    const float line = ImGui::GetFontSize();
    ImGui::SetNextWindowSizeConstraints({menu_width * line, 0}, {FLT_MAX, menu_height * line});
    return ImGui::BeginPopup(name);
}

bool squall_ui_begin_tile_menu(const char *label, size_t place, size_t across, bool *opened)
{
    const bool used = squall_ui_tile(label, false, place, across);
    if (opened)
        *opened = used;
    return begin_popup(label, used);
}

bool squall_ui_begin_menu(const char *button, bool *opened)
{
    const bool used = squall_ui_button(button);
    if (!scopes.empty())
        squall_ui_named(scopes.back() + " " + button, used);
    if (opened)
        *opened = used;
    return begin_popup(button, used);
}

void squall_ui_end_menu(void)
{
    ImGui::EndPopup();
}

bool squall_ui_menu_item(const char *label)
{
    return squall_ui_named(label, ImGui::Selectable(squall_ui_literal(label).c_str()));
}

bool squall_ui_noted_item(const char *label, const char *note)
{
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    const bool used = squall_ui_menu_item(label);
    const float after_label = ImGui::GetCursorPosX() + ImGui::CalcTextSize(label).x + ImGui::GetFontSize();
    ImGui::SameLine(std::max(after_label, end - ImGui::CalcTextSize(note).x));
    ImGui::PushTextWrapPos(-1);
    squall_ui_text(SQUALL_UI_QUIET, "%s", note);
    ImGui::PopTextWrapPos();
    return used;
}

static bool menu_box(const char *hint, char *text, size_t size, bool take_keyboard)
{
    if (take_keyboard)
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        ImGui::InputTextWithHint("##filter", hint, text, size, ImGuiInputTextFlags_EnterReturnsTrue);
    if (entered)
        ImGui::CloseCurrentPopup();
    return entered;
}

bool squall_ui_filter(char *text, size_t size, bool take_keyboard)
{
    return menu_box("Type to find", text, size, take_keyboard);
}

bool squall_ui_name_box(char *text, size_t size, bool take_keyboard)
{
    return menu_box("A name, then Enter", text, size, take_keyboard);
}

bool squall_ui_close_menus(void)
{
    const bool any = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (any)
        ImGui::SetWindowFocus(nullptr);
    return any;
}

bool squall_ui_field(const char *label, const char *help, bool is_set, bool removable)
{
    const float line = ImGui::GetFontSize();
    const float indent = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    squall_ui_text(is_set ? SQUALL_UI_PLAIN : SQUALL_UI_QUIET, "%s", label);
    squall_ui_explain(help);
    const float start =
        std::max(indent + label_width * line, indent + ImGui::GetItemRectSize().x + 1.5F * line);
    bool removed = false;
    if (removable) {
        ImGui::SameLine(start - 1.3F * line);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, ImGui::GetStyle().FramePadding.y});
        removed = squall_ui_named(scopes.back() + " ×", ImGui::Button("×"));
        ImGui::PopStyleVar();
        squall_ui_explain("Take this key out of the file.");
    }
    ImGui::SameLine(start);
    return removed;
}

bool squall_ui_numbers(double *numbers, size_t count, double step, double min, double max)
{
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (take_width() + gap) / static_cast<float>(count) - gap;
    const bool limited = min < max;
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (i)
            ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(width);
        const double before = numbers[i];
        squall_ui_finished(numbers[i], [&](double &number) {
            const bool used = ImGui::DragScalar(
                "##number", ImGuiDataType_Double, &number, static_cast<float>(step), limited ? &min : nullptr,
                limited ? &max : nullptr, "%.7g", ImGuiSliderFlags_NoRoundToFormat);
            if (used && ImGui::IsMouseDown(ImGuiMouseButton_Left) && !squall_ui_has_keyboard())
                number = squall_ui_round(number, step);
            return used;
        });
        changed |=
            squall_ui_named(scopes.back() + (count > 1 ? "." + std::to_string(i) : ""), numbers[i] != before);
        ImGui::PopID();
    }
    return changed;
}

bool squall_ui_flag(bool on)
{
    return squall_ui_named(scopes.back(), ImGui::Checkbox("##tick", &on));
}

bool squall_ui_color(squall_color *srgb)
{
    ImGui::SetNextItemWidth(take_width());
    return squall_ui_finished(*srgb, [](squall_color &color) {
        float channels[] = {color.r, color.g, color.b};
        const bool used = ImGui::ColorEdit3("##color", channels,
                                            ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoDragDrop);
        color = {channels[0], channels[1], channels[2]};
        return squall_ui_named(scopes.back(), used);
    });
}

bool squall_ui_combo(int *selected, const char *const *choices)
{
    int count = 0;
    while (choices[count])
        count++;
    ImGui::SetNextItemWidth(take_width());
    return squall_ui_named(scopes.back(), ImGui::Combo("##choice", selected, choices, count));
}

const char *squall_ui_text_input(const char *text)
{
    static std::string words;
    words = text;
    ImGui::SetNextItemWidth(take_width());
    const bool changed = squall_ui_finished(words, [](std::string &typed) {
        typed.resize(typed.size() + room_to_type);
        const bool used = ImGui::InputText("##words", &typed[0], typed.size());
        typed.resize(std::strlen(typed.c_str()));
        return squall_ui_named(scopes.back(), used);
    });
    return changed && words != text ? words.c_str() : nullptr;
}
