package dev.behest.protocol.link;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A key file: one private key and its certificate, in PKCS #12. Both ends of a connection present
 * it, and trust nothing else.
 */
public record ClusterKey(Path file, SSLContext tls) {
  static final String PROTOCOL = "TLSv1.3";

  private static final String ALIAS = "behest";

  /** The format demands a password. What protects the key is the file's permissions. */
  private static final String PASSWORD = "behest";

  private static final String KEYTOOL_OPTIONS =
      "-genkeypair -keyalg EC -groupname secp256r1 -dname CN=behest -startdate -1y -validity 36500"
          + " -storetype PKCS12 -J-Dkeystore.pkcs12.keyPbeIterationCount=1"
          + " -J-Dkeystore.pkcs12.certPbeIterationCount=1 -J-Dkeystore.pkcs12.macIterationCount=1"
          + " -J-XX:TieredStopAtLevel=1";

  public static ClusterKey read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(in, PASSWORD.toCharArray());
      if (!store.isKeyEntry(ALIAS)) {
        throw new IOException("it holds no Behest key");
      }
      KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
      keys.init(store, PASSWORD.toCharArray());
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(store);
      SSLContext tls = SSLContext.getInstance(PROTOCOL);
      tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return new ClusterKey(file, tls);
    } catch (NoSuchFileException e) {
      throw new RefusedException(
          "There is no key file at %s. Copy the server's key file here and name it with --key."
              .formatted(file));
    } catch (IOException | GeneralSecurityException e) {
      throw new RefusedException(
          "Cannot use %s as a key file (%s). Copy the server's key file again.".formatted(file, e));
    }
  }

  /** Makes the file if it is missing. Of several processes that try at once, one wins. */
  public static ClusterKey readOrCreate(Path file) throws IOException {
    if (!Files.exists(file)) {
      // Nobody else can look into a temporary directory, so the key is never exposed.
      Path hidden = Files.createTempDirectory(file.toAbsolutePath().resolveSibling("."), "key");
      try {
        Path made = hidden.resolve("key");
        generate(made);
        if (Directories.isPosix()) {
          Files.setPosixFilePermissions(made, PosixFilePermissions.fromString("rw-------"));
        }
        Files.createLink(file, made);
      } catch (FileAlreadyExistsException e) {
        return read(file);
      } finally {
        Directories.delete(hidden);
      }
    }
    return read(file);
  }

  private static void generate(Path file) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of(KEYTOOL_OPTIONS.split(" ")));
    command.addAll(List.of("-alias", ALIAS, "-storepass", PASSWORD, "-keystore", file.toString()));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), Charset.defaultCharset());
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException("keytool could not make a key: " + output);
    }
  }
}
