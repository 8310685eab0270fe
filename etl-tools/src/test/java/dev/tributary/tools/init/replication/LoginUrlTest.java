package dev.tributary.tools.init.replication;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db/shop?password=a%26b;c+d&user=me   | jdbc:postgresql://db/shop?user=me      |    | a&b;c d
            jdbc:postgresql://db/shop?user=me@corp&password=a@b    | jdbc:postgresql://db/shop?user=me@corp |    | a@b
            jdbc:postgresql://me:a%40+b@c/d@db:5432/shop           | jdbc:postgresql://db:5432/shop         | me | a@+b@c/d
            jdbc:mariadb://db/shop?password=a%26+b                 | jdbc:mariadb://db/shop                 |    | a%26+b
            jdbc:sqlserver://db;Password={a;b}}?c};database=Shop   | jdbc:sqlserver://db;database=Shop      |    | a;b}?c
            jdbc:sqlserver://db:1433;user=me@corp;database=shop    | jdbc:sqlserver://db:1433;user=me@corp;database=shop | |
            jdbc:oracle:thin:me/"a@b"@//db/shop                    | jdbc:oracle:thin:@//db/shop            | me | a@b
            jdbc:h2:./data/shop;PASSWORD=a?b&c                     | jdbc:h2:./data/shop                    |    | a?b&c
            """)
    void takesTheLoginOut(String typed, String url, String user, String password) {
        assertThat(LoginUrl.parse(typed)).isEqualTo(new LoginUrl(url, user, password));
        assertThat(LoginUrl.parse(typed).slug()).isEqualTo("shop");
    }
}
