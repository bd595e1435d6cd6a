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

// Calls `control` with the value, or with the copy if this is the control that is being changed.
// Returns true, with the value set, when a drag has changed it, and when the control is let go. A press
// elsewhere lets it go, so that is a frame before the release on which a button acts.
template <typename Value, typename Control> bool finished(Value &value, Control control)
{
    static ImGuiID owner;
    static int last_frame;
    static Value copy;
    if (ImGui::GetFrameCount() > last_frame + 1)
        owner = 0; // A reload took the control away.
    const ImGuiID id = ImGui::GetID("copy");
    Value shown = owner == id ? copy : value;
    const bool used = control(shown);
    if (used) {
        owner = id;
        copy = shown;
    }
    if (owner != id)
        return false;
    last_frame = ImGui::GetFrameCount();
    if (!ImGui::IsItemActive())
        owner = 0;
    else if (!used || !squall_ui_is_dragging())
        return false;
    value = copy;
    return true;
}

void explain(const char *help)
{
    if (!help || !ImGui::IsItemHovered())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(tip_width * ImGui::GetFontSize());
    ImGui::TextUnformatted(help);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

} // namespace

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
    explain(help);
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

bool squall_ui_begin_menu(const char *button, bool *opened)
{
    const bool used = squall_ui_button(button);
    if (used)
        ImGui::OpenPopup(button);
    if (opened)
        *opened = used;
    const float line = ImGui::GetFontSize();
    ImGui::SetNextWindowSizeConstraints({menu_width * line, 0}, {FLT_MAX, menu_height * line});
    return ImGui::BeginPopup(button);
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

bool squall_ui_filter(char *text, size_t size, bool take_keyboard)
{
    if (take_keyboard)
        ImGui::SetKeyboardFocusHere();
    const bool entered = ImGui::InputTextWithHint("##filter", "Type to find", text, size,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    if (entered)
        ImGui::CloseCurrentPopup();
    return entered;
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
    explain(help);
    const float start =
        std::max(indent + label_width * line, indent + ImGui::GetItemRectSize().x + 1.5F * line);
    bool removed = false;
    if (removable) {
        ImGui::SameLine(start - 1.3F * line);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, ImGui::GetStyle().FramePadding.y});
        removed = squall_ui_named(scopes.back() + " ×", ImGui::Button("×"));
        ImGui::PopStyleVar();
        explain("Take this key out of the file.");
    }
    ImGui::SameLine(start);
    return removed;
}

bool squall_ui_numbers(double *numbers, size_t count, double step, double min, double max)
{
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
    const bool limited = min < max;
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (i)
            ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(width);
        const double before = numbers[i];
        finished(numbers[i], [&](double &number) {
            const bool used = ImGui::DragScalar(
                "##number", ImGuiDataType_Double, &number, static_cast<float>(step), limited ? &min : nullptr,
                limited ? &max : nullptr, "%.7g", ImGuiSliderFlags_NoRoundToFormat);
            if (used && ImGui::IsMouseDown(ImGuiMouseButton_Left) && !squall_ui_has_keyboard())
                number = std::round(number * 1000) / 1000;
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
    ImGui::SetNextItemWidth(-FLT_MIN);
    return finished(*srgb, [](squall_color &color) {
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
    ImGui::SetNextItemWidth(-FLT_MIN);
    return squall_ui_named(scopes.back(), ImGui::Combo("##choice", selected, choices, count));
}

const char *squall_ui_text_input(const char *text)
{
    static std::string words;
    words = text;
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed = finished(words, [](std::string &typed) {
        typed.resize(typed.size() + room_to_type);
        const bool used = ImGui::InputText("##words", &typed[0], typed.size());
        typed.resize(std::strlen(typed.c_str()));
        return squall_ui_named(scopes.back(), used);
    });
    return changed && words != text ? words.c_str() : nullptr;
}
