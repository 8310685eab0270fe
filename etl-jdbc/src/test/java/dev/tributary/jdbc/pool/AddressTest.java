package dev.tributary.jdbc.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.plan.Credentials;
import org.junit.jupiter.api.Test;

class AddressTest {
    private static String identityOf(String url) {
        return new Address(url, null, new Credentials(null, null), true).identity();
    }

    @Test
    void anIdentityHasTheDatabaseAndNoSecret() {
        assertThat(identityOf("jdbc:sqlserver://db;password=sesame;databaseName=Sales;user=a"))
                .isEqualTo(identityOf("jdbc:sqlserver://db;user=b;Database=Sales"))
                .isEqualTo("jdbc:sqlserver://db;database=Sales");
        assertThat(identityOf("jdbc:sqlserver://db;password={open;db=sesame}};port=1};databaseName=Sales"))
                .isEqualTo("jdbc:sqlserver://db;database=Sales");
        assertThat(identityOf("jdbc:postgresql://db/shop?password=open;db=sesame&currentSchema=staging"))
                .isEqualTo("jdbc:postgresql://db/shop;currentschema=staging");
    }
}
