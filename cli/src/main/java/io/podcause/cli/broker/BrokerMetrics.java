package io.podcause.cli.broker;

import com.yammer.metrics.core.Histogram;
import com.yammer.metrics.core.Metric;
import com.yammer.metrics.core.MetricName;
import com.yammer.metrics.core.MetricsRegistryListener;
import com.yammer.metrics.core.Stoppable;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;

/** Keeps the broker's own metrics cheap. Nothing reads them, and no setting turns them off. */
final class BrokerMetrics {
    private BrokerMetrics() {}

    /** Each meter would wake a thread every five seconds. */
    static void stopMeters() {
        KafkaYammerMetrics.defaultRegistry().addListener(new MetricsRegistryListener() {
            @Override
            public void onMetricAdded(MetricName name, Metric metric) {
                if (metric instanceof Stoppable meter) {
                    meter.stop();
                }
            }

            @Override
            public void onMetricRemoved(MetricName name) {}
        });
    }

    /** Each of several hundred keeps a thousand values, and those of rare requests would fill the heap for days. */
    static void clearHistograms() {
        for (Metric metric : KafkaYammerMetrics.defaultRegistry().allMetrics().values()) {
            if (metric instanceof Histogram histogram && histogram.count() > 0) {
                histogram.clear();
            }
        }
    }
}
