/** The alert and delivery topics in SQLite. It is only an index, and is rebuilt from them whenever in doubt. */
@NullMarked
package io.podcause.history.index;

import org.jspecify.annotations.NullMarked;
