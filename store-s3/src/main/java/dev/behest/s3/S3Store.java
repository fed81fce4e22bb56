package dev.behest.s3;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.data.Blob;
import dev.behest.protocol.data.DataStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** A value is the object {@code PREFIX/SPACE/ID}. */
record S3Store(S3Client s3, String bucket, String prefix) implements DataStore {
  private static final int LEAST_PART = 16 << 20;
  private static final int MOST_PARTS = 10_000;

  /** A request names one range, and costs more than reading this much between two. */
  private static final int NEGLIGIBLE_GAP = 16 << 10;

  private interface Request<T> {
    T make() throws IOException;
  }

  @Override
  public boolean has(String space, DataId id) throws IOException {
    return ask(
        () -> {
          try {
            return s3.headObject(it -> it.bucket(bucket).key(key(space, id))) != null;
          } catch (NoSuchKeyException e) {
            return false;
          }
        });
  }

  @Override
  public void write(String space, DataId id, Blob content) throws IOException {
    String key = key(space, id);
    if (content.size() <= LEAST_PART) {
      ask(() -> s3.putObject(it -> it.bucket(bucket).key(key), part(content, 0, LEAST_PART)));
      return;
    }
    String upload =
        ask(() -> s3.createMultipartUpload(it -> it.bucket(bucket).key(key))).uploadId();
    try {
      long size = Math.max(LEAST_PART, Math.ceilDiv(content.size(), MOST_PARTS));
      List<CompletedPart> parts = new ArrayList<>();
      for (long offset = 0; offset < content.size(); offset += size) {
        RequestBody body = part(content, offset, size);
        int number = parts.size() + 1;
        String tag =
            ask(() ->
                    s3.uploadPart(
                        it -> it.bucket(bucket).key(key).uploadId(upload).partNumber(number), body))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
      }
      ask(
          () ->
              s3.completeMultipartUpload(
                  it ->
                      it.bucket(bucket)
                          .key(key)
                          .uploadId(upload)
                          .multipartUpload(all -> all.parts(parts))));
    } catch (IOException e) {
      ask(() -> s3.abortMultipartUpload(it -> it.bucket(bucket).key(key).uploadId(upload)));
      throw e;
    }
  }

  @Override
  public byte[] read(String space, DataId id, Ranges ranges) throws IOException {
    long[] offsets = ranges.offsets();
    int[] lengths = ranges.lengths();
    ByteArrayOutputStream all = new ByteArrayOutputStream(ranges.bytes());
    for (int first = 0, end; first < offsets.length; first = end) {
      long from = offsets[first];
      long to = from + lengths[first];
      for (end = first + 1;
          end < offsets.length
              && offsets[end] >= to
              && offsets[end] - to <= NEGLIGIBLE_GAP
              && to - from < LEAST_PART;
          end++) {
        to = offsets[end] + lengths[end];
      }
      String range = "bytes=" + from + "-" + (to - 1);
      byte[] bytes =
          ask(() -> s3.getObjectAsBytes(it -> it.bucket(bucket).key(key(space, id)).range(range)))
              .asByteArrayUnsafe();
      if (bytes.length != to - from) {
        throw new IOException("it gave " + bytes.length + " bytes for " + range);
      }
      for (int i = first; i < end; i++) {
        all.write(bytes, (int) (offsets[i] - from), lengths[i]);
      }
    }
    return all.toByteArray();
  }

  @Override
  public List<String> spaces() throws IOException {
    return ask(
        () ->
            s3
                .listObjectsV2Paginator(it -> it.bucket(bucket).prefix(prefix).delimiter("/"))
                .commonPrefixes()
                .stream()
                .map(CommonPrefix::prefix)
                .map(name -> name.substring(prefix.length(), name.length() - 1))
                .filter(name -> name.matches("[0-9a-f]{12}"))
                .toList());
  }

  @Override
  public List<DataId> list(String space) throws IOException {
    String start = prefix + space + "/";
    return ask(
        () ->
            s3.listObjectsV2Paginator(it -> it.bucket(bucket).prefix(start)).contents().stream()
                .map(object -> object.key().substring(start.length()))
                .filter(name -> name.matches("[0-9a-f]{64}"))
                .map(DataId::new)
                .toList());
  }

  @Override
  public void delete(String space, DataId id) throws IOException {
    ask(() -> s3.deleteObject(it -> it.bucket(bucket).key(key(space, id))));
  }

  @Override
  public void delete(String space) throws IOException {
    for (DataId id : list(space)) {
      delete(space, id);
    }
  }

  private String key(String space, DataId id) {
    return prefix + space + "/" + id;
  }

  private static RequestBody part(Blob content, long offset, long most) throws IOException {
    long end = Math.min(content.size(), offset + most);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(end - offset));
    for (long at = offset; at < end; at += CHUNK_BYTES) {
      bytes.writeBytes(content.read(Ranges.chunk(at, end)));
    }
    return RequestBody.fromBytes(bytes.toByteArray());
  }

  private static <T> T ask(Request<T> request) throws IOException {
    try {
      return request.make();
    } catch (SdkException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
