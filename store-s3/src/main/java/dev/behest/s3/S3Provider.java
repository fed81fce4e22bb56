package dev.behest.s3;

import dev.behest.protocol.data.DataStore;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Opens {@code s3://BUCKET/PREFIX?endpoint=URL&region=NAME}. */
public final class S3Provider implements DataStore.Provider {
  @Override
  public String scheme() {
    return "s3";
  }

  @Override
  public DataStore open(URI uri) throws IOException {
    Map<String, String> settings = new HashMap<>();
    for (String setting : uri.getQuery() == null ? new String[0] : uri.getQuery().split("&", -1)) {
      String[] halves = setting.split("=", 2);
      if (halves.length < 2 || !Set.of("endpoint", "region").contains(halves[0])) {
        throw new IOException(
            "its only settings are endpoint and region. Keys come from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
      }
      settings.put(halves[0], halves[1]);
    }
    if (uri.getAuthority() == null) {
      throw new IOException("it names no bucket");
    }
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .region(
                Region.of(
                    settings.getOrDefault(
                        "region", System.getenv().getOrDefault("AWS_REGION", "us-east-1"))))
            // The SDK's own chain would go on to ask the cloud's metadata address.
            .credentialsProvider(
                AwsCredentialsProviderChain.of(
                    EnvironmentVariableCredentialsProvider.create(),
                    ProfileCredentialsProvider.create()))
            // Not every service knows the newer checksums, and readers check data ids.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    if (settings.containsKey("endpoint")) {
      builder.endpointOverride(URI.create(settings.get("endpoint"))).forcePathStyle(true);
    }
    String prefix = uri.getPath().replaceAll("^/+|/+$", "");
    return new S3Store(builder.build(), uri.getAuthority(), prefix.isEmpty() ? "" : prefix + "/");
  }
}
