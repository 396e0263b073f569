#include "runtime/player/sdl.h"

#include "formats/rules/player.h"

bool sdl_report_no_window(const Diagnostics *diagnostics, const char *cause) {
    Report report = {.rule = &rule_no_window, .hint = "pass --headless to play without a window"};
    return diagnose_report(diagnostics, &report, "cannot open a window: %s", cause);
}
