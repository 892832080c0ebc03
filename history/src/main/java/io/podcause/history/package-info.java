/** The history service: the alert topic, kept searchable. */
@NullMarked
package io.podcause.history;

import org.jspecify.annotations.NullMarked;
