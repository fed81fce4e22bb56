// The samples' P portions, written by hand: the same algorithms and rounding, and no checks.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

#define IN(T) global const T* restrict
#define OUT(T) global T* restrict

kernel void heat(IN(double) now, OUT(double) next, int side) {
  int column = get_global_id(0), row = get_global_id(1);
  if (row >= side - 2 || column >= side - 2) return;
  int at = (row + 1) * side + column + 1;
  next[at] = (now[at - side] + now[at - 1] + now[at + 1] + now[at + side]) / 4;
}

kernel void matrix(IN(double) left, IN(double) right, OUT(double) product, int n) {
  int column = get_global_id(0), row = get_global_id(1);
  if (row >= n || column >= n) return;
  double sum = 0;
  for (int k = 0; k < n; k++) sum += left[row * n + k] * right[k * n + column];
  product[row * n + column] = sum;
}

kernel void mandelbrot(OUT(int) colours, int side, double pixel, int limit) {
  int column = get_global_id(0), row = get_global_id(1);
  if (row >= side || column >= side) return;
  double real = (column + 0.5) * pixel - 2, imaginary = 1.25 - (row + 0.5) * pixel, x = 0, y = 0;
  int steps = 0;
  while (steps < limit && x * x + y * y <= 4) {
    double nextX = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = nextX;
    steps++;
  }
  int glow = min(255, 6 * steps);
  colours[row * side + column] = steps == limit ? 0 : glow << 16 | glow << 8 | 96;
}

kernel void letters(IN(char) text, int length, global int* total) {
  local int inGroup;
  if (get_local_id(0) == 0) inGroup = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int count = 0;
  for (int start = get_global_id(0); start < length; start += get_global_size(0)) {
    int at = start;
    for (char letter = 'a'; letter <= 'c'; letter++) {
      while (at < length && text[at] == letter) at++;
    }
    count += at < length && text[at] == 'd';
  }
  atomic_add(&inGroup, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) atomic_add(total, inGroup);
}

kernel void nbody(
    IN(double) x, IN(double) y, IN(double) z, OUT(double) vx, OUT(double) vy, OUT(double) vz,
    int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  double ax = 0, ay = 0, az = 0, xi = x[i], yi = y[i], zi = z[i];
  for (int j = 0; j < count; j++) {
    double dx = x[j] - xi, dy = y[j] - yi, dz = z[j] - zi;
    double squared = dx * dx + dy * dy + dz * dz + 0.01;
    double strength = 1 / (squared * sqrt(squared));
    ax += dx * strength;
    ay += dy * strength;
    az += dz * strength;
  }
  vx[i] += 0.001 / count * ax;
  vy[i] += 0.001 / count * ay;
  vz[i] += 0.001 / count * az;
}

kernel void features(
    IN(long) first, IN(long) second, IN(long) inner, IN(long) low, IN(long) high, OUT(int) best,
    OUT(int) totals, int rows, int groupBits, int lowBits, int groups) {
  int group = get_global_id(0);
  if (group >= groups) return;
  low += (group & ((1 << lowBits) - 1)) * rows;
  high += (group >> lowBits) * rows;
  int bestOfSize[8] = {0}, total = 0;
  for (int place = 0; place < 1 << groupBits; place += 4, inner += rows) {
    ulong wrong[4] = {0};
    for (int at = 0; at < rows; at++) {
      ulong sum = low[at] + high[at] + inner[at], more = sum + first[at];
      wrong[0] += sum >> 63;
      wrong[1] += more >> 63;
      wrong[2] += (sum + second[at]) >> 63;
      wrong[3] += (more + second[at]) >> 63;
    }
    for (int k = 0; k < 4; k++) {
      int correct = rows - wrong[k], size = popcount(place + k);
      bestOfSize[size] = max(bestOfSize[size], correct << 7 | (127 - place - k));
      total += correct;
    }
  }
  for (int size = 0; size <= groupBits; size++) best[size * groups + group] = bestOfSize[size];
  totals[group] = total;
}
