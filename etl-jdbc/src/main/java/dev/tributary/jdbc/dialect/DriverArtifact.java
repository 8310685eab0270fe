package dev.tributary.jdbc.dialect;

/**
 * Where a database's driver, or a library that it needs, comes from.
 *
 * @param className the driver's class, or "" for whichever one accepts the URL
 */
public record DriverArtifact(String className, String groupId, String artifactId, String version) {
    /** A sentence, after a space. */
    public String howToAdd() {
        return " In Maven, add this to the plugin's <dependencies>: <dependency><groupId>" + groupId
                + "</groupId><artifactId>" + artifactId + "</artifactId><version>" + version
                + "</version></dependency>.";
    }
}
