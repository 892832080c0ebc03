/** The HTTP API, its client, and the page. */
@NullMarked
package io.podcause.history.web;

import org.jspecify.annotations.NullMarked;
