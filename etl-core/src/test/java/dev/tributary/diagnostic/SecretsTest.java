package dev.tributary.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Dice;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    private static final List<UnaryOperator<String>> ESCAPES = List.of(
            text -> text.replace("'", "''"),
            text -> text.replace("\\", "\\\\").replace("\"", "\"\""),
            text -> text.replaceAll("\\s+", " "),
            text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
            StringEscapeUtils::escapeJson,
            StringEscapeUtils::escapeHtml4,
            Wording::quoted);

    private static String hide(String secret, String message) {
        Secrets secrets = new Secrets();
        secrets.add(secret);
        return secrets.hide(message);
    }

    @Test
    void anySecretIsHiddenHoweverItIsEscapedAndWhereverItIsCut() {
        List<String> others = List.of("'", "\"", "\\", "%", "&", " ", "\n", "\t", "é", "東", "+", "/", ";", "$");
        Dice.seeds(2000).mapToObj(Dice::new).forEach(dice -> {
            String secret = dice.text(others, dice.size(1)) + "QZ" + dice.text(others, dice.size(2)) + "XQ"
                    + Stream.generate(() -> dice.text(others, dice.size(2)) + dice.pick("Q", "tZ", "27X", "nQ"))
                            .limit(dice.size(30))
                            .collect(Collectors.joining());
            String shown = dice.oneIn(2)
                    ? secret
                    : secret.substring(0, dice.nextInt(secret.indexOf("XQ") + 2, secret.length() + 1)) + "...";
            String escaped = dice.pick(ESCAPES).apply(shown);
            assertThat(hide(secret, "value (" + escaped + ") is refused"))
                    .as(escaped)
                    .matches("(?s)value \\([^QZX]*\\*\\*\\*[^QZX]*\\) is refused");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sa          | user sa sent a message           | user *** sent a message
            password123 | the password is wrong            | the password is wrong
            postgres    | PostgreSQL refused               | PostgreSQL refused
            a b c d     | a table could do                 | a table could do
            hunter2024  | Truncated value: 'hunter2'       | Truncated value: '***'
            ab&Q;\\nQ;nQR | in 'ab&Q;\\\\nQ;nQR'             | in '***'
            hunter2024  | no table HUNTER2024              | no table ***
            пароль      | url=%D0%BF%D0%B0%D1%80%D0%BE%D0%BB%D1%8C | url=***
            пароль      | entry 'паро...'                  | entry '***...'
            """)
    void hidesTheSecretAndNothingElse(String secret, String message, String shown) {
        assertThat(hide(secret, message)).isEqualTo(shown);
    }
}
