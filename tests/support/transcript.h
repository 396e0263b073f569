/* Golden tests. Each .case file under tests/golden/ is run in a scratch folder, from top to bottom:
 *
 *     # Comments come first.
 *     --- sample Tiny                  copies tests/samples/Tiny into the folder
 *     --- file Objects/Apple.TOF       writes the lines that follow
 *     troglodyte object 2
 *     --- run                          runs each "$ " line in a shell
 *     $ trogc validate Objects/Apple.TOF
 *     what it must print: stderr, then stdout
 *     [exit 1]                         if the status is not 0
 *     --- run on posix                 the same, but not under Wine: for signals, symlinks and the like
 *
 * Sections may repeat. In expected output, "..." within a line stands for any text, and the scratch folder's
 * own path is written as $PWD. `make test UPDATE=1` rewrites what differs; read the result before committing
 * it. */
#ifndef TESTS_SUPPORT_TRANSCRIPT_H
#define TESTS_SUPPORT_TRANSCRIPT_H

/* Call between scratch_enter and scratch_leave, with an absolute path. */
void transcript_check(const char *path);

#endif
