/** The history as a terminal, a spreadsheet or a postmortem takes it. */
@NullMarked
package io.podcause.cli.report;

import org.jspecify.annotations.NullMarked;
