package io.podcause.snapshot.describe;

import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Namespaces and quotas. */
final class ConfigMappings {
    private static final Pattern QUOTA_ROW = Pattern.compile("([\\w./-]+)\\s+(\\d\\S*)\\s+(\\d\\S*)");

    private static final Pattern QUOTA_HEADER = Pattern.compile("Resource\\s+Used\\s+Hard");

    private ConfigMappings() {}

    static void namespace(Described described, ObjectNode namespace) {
        namespace
                .putObject("status")
                .put("phase", described.fields().text("Status").replaceFirst(" .*", ""));
        described.addConditions(namespace);
        // These sentences follow the table with no heading, and so look like the rest of its last message.
        namespace
                .at("/status/conditions")
                .forEach(it -> ((ObjectNode) it)
                        .put(
                                "message",
                                it.path("message")
                                        .asString("")
                                        .replaceAll(" +No (resource quota|LimitRange resource)\\.", "")));
    }

    static boolean isQuota(Field fields) {
        return fields.lines().stream().anyMatch(QUOTA_HEADER.asMatchPredicate());
    }

    static void quota(Described described, ObjectNode quota) {
        ObjectNode status = quota.putObject("status");
        described.fields().rows(QUOTA_ROW).forEach(row -> {
            status.withObjectProperty("used").put(row.group(1), row.group(2));
            status.withObjectProperty("hard").put(row.group(1), row.group(3));
        });
    }
}
