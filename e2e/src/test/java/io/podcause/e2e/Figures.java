package io.podcause.e2e;

import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.FormatMethod;
import java.util.Collection;
import java.util.Locale;

/** What a benchmark has measured, printed as it comes, and whether all of it is within reach. */
public final class Figures {
    private boolean missed;

    public static double percentile(Collection<? extends Number> values, int percent) {
        return Quantiles.percentiles().index(percent).compute(values);
    }

    public static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    @FormatMethod
    public void note(String format, Object... values) {
        System.out.println("        " + String.format(Locale.ROOT, format, values));
    }

    @FormatMethod
    public void check(boolean reached, String format, Object... values) {
        missed |= !reached;
        System.out.println((reached ? "ok      " : "MISSED  ") + String.format(Locale.ROOT, format, values));
    }

    public boolean missed() {
        return missed;
    }
}
