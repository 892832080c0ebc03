package io.podcause.analyzer.state;

import java.time.Instant;

/**
 * Up to when a cluster's specs were known.
 *
 * @param beatAt a heartbeat of this term's last minute
 * @param knownUntil a little before that of the term before, or else when the first term began. What is older is no news.
 */
public record SpecCoverage(long term, Instant beatAt, Instant knownUntil) implements StateRecord.Entry {}
