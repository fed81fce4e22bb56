class Model {
  @dev.behest.Order static double fit(double rate, java.nio.file.Path file) throws java.io.IOException {
    return rate * java.nio.file.Files.size(file);
  }
}
