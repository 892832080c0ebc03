/** Silences, and the filter that they share with routes. */
@NullMarked
package io.podcause.model.silence;

import org.jspecify.annotations.NullMarked;
