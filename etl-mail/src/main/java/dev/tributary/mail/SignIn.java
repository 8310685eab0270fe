package dev.tributary.mail;

import dev.tributary.http.TokenSource;
import dev.tributary.plan.Credentials;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user with a password, a mailbox with tokens, or nobody. */
record SignIn(Credentials credentials, @Nullable TokenSource tokens) {
    /** By its name, or by the codes with which it turns a password down. */
    private static final Pattern MICROSOFT =
            Pattern.compile("(?i)office365\\.|outlook\\.com|\\b5\\.7\\.(139|30|57)\\b");

    private static final Pattern GOOGLE = Pattern.compile("(?i)gmail\\.com|googlemail\\.com|\\bgsmtp\\b");

    @Nullable
    String secret() {
        return tokens == null ? credentials.password() : tokens.current();
    }

    /** Takes note of a refusal, and says what to do. {@code words} has the server's name and its answer. */
    String refused(String words) {
        boolean isMicrosoft = MICROSOFT.matcher(words).find();
        boolean isGoogle = GOOGLE.matcher(words).find();
        if (tokens != null) {
            tokens.forget();
            if (!tokens.canRenew()) {
                return "Check that access-token has not run out, and that it is for the mailbox in user.";
            }
            return isMicrosoft
                    ? "Check that the application has the permission SMTP.SendAsApp, that its service principal in Exchange may use the mailbox in user, and that the mailbox allows SMTP AUTH."
                    : "Check that the token is for the mailbox in user, and has the scope for mail"
                            + (isGoogle ? ", https://mail.google.com/." : ".");
        }
        if (isMicrosoft) {
            return "Microsoft 365 wants OAuth2. Register an application that has the permission SMTP.SendAsApp, and set token-url=\"https://login.microsoftonline.com/TENANT/oauth2/v2.0/token\", client-id and client-secret in place of password.";
        }
        return isGoogle
                ? "Gmail does not take an account's own password. Use an app password, or set token-url=\"https://oauth2.googleapis.com/token\", client-id, client-secret and refresh-token in place of password."
                : "Check user and password. If the server wants OAuth2, set token-url and the client in place of password.";
    }
}
