/** The questions that the history answers, the same for the command, the API and the page. */
@NullMarked
package io.podcause.history.query;

import org.jspecify.annotations.NullMarked;
