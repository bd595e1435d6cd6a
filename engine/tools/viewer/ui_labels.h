/* Shared by the C++ files of the interface. */
#ifndef SQUALL_TOOLS_VIEWER_UI_LABELS_H
#define SQUALL_TOOLS_VIEWER_UI_LABELS_H

#include <string>

/* ImGui cuts a label at "##", which a user's name may hold. A space of no width keeps the two apart. */
inline std::string squall_ui_literal(std::string label)
{
    for (size_t at = 0; (at = label.find("##", at)) != std::string::npos;)
        label.insert(at + 1, "\u200b");
    return label;
}

#endif
