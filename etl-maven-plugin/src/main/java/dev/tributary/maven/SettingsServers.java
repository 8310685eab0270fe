package dev.tributary.maven;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.Credentials;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.SettingsProblem;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;

/** The credentials of the servers in settings.xml, decrypted. */
record SettingsServers(Settings settings, SettingsDecrypter decrypter) implements Function<String, Credentials> {
    @Override
    public Credentials apply(String id) {
        Server server = settings.getServer(id);
        if (server == null) {
            List<String> known =
                    settings.getServers().stream().map(Server::getId).toList();
            throw new Mistake("settings.xml has no server \"" + id + "\". "
                    + Wording.nearest(id, known)
                            .map(nearest -> "Did you mean \"" + nearest + "\"?")
                            .orElse("Add a <server> with that <id>, a <username> and a <password>."));
        }
        SettingsDecryptionResult result = decrypter.decrypt(new DefaultSettingsDecryptionRequest(server));
        // It does not throw, and what its problems say may include the password.
        if (result.getProblems().stream()
                .anyMatch(problem -> problem.getSeverity() != SettingsProblem.Severity.WARNING)) {
            throw new Mistake("the password of server \"" + id
                    + "\" in settings.xml cannot be decrypted. Check the master password in "
                    + "settings-security.xml, and encrypt this one again with mvn --encrypt-password.");
        }
        return new Credentials(
                result.getServer().getUsername(), result.getServer().getPassword());
    }
}
