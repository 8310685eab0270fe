package dev.tributary.http;

import java.net.URI;

/** What entitles a connection to tokens. */
public sealed interface Grant {
    /** Whether a header or a command can carry it. */
    static boolean isToken(String text) {
        return text.matches("[!-~]+");
    }

    record Given(String token) implements Grant {
        @Override
        public String toString() {
            return "Given";
        }
    }

    /** By a refresh token, or by client credentials if that is empty. What is empty is not sent. */
    record Asked(URI address, String clientId, String secret, String refreshToken, String scope) implements Grant {
        String form() {
            return "grant_type=" + (refreshToken.isEmpty() ? "client_credentials" : "refresh_token")
                    + field("client_id", clientId)
                    + field("client_secret", secret)
                    + field("refresh_token", refreshToken)
                    + field("scope", scope);
        }

        private static String field(String name, String value) {
            return value.isEmpty() ? "" : "&" + name + "=" + Addresses.encode(value);
        }

        @Override
        public String toString() {
            return "Asked";
        }
    }
}
