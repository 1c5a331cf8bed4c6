// The loops of kernels.py, as one would write them by hand. This gives a call of each, by name.
(() => {
  function gravity(x, y, vx, vy, dt) {
    const n = x.length;
    for (let i = 0; i < n; i++) {
      let ax = 0, ay = 0;
      for (let j = 0; j < n; j++) {
        const dx = x[j] - x[i], dy = y[j] - y[i];
        const squared = dx * dx + dy * dy + 0.01;
        const pull = 1 / (squared * Math.sqrt(squared));
        ax += dx * pull;
        ay += dy * pull;
      }
      vx[i] += ax * dt;
      vy[i] += ay * dt;
    }
    return vx[0];
  }

  function diffusion(heat, after, size) {
    for (let y = 1; y < size - 1; y++) {
      for (let x = 1; x < size - 1; x++) {
        const at = y * size + x;
        const around = heat[at - 1] + heat[at + 1] + heat[at - size] + heat[at + size];
        after[at] = heat[at] + 0.2 * (around - 4 * heat[at]);
      }
    }
    return after[size + 1];
  }

  function mandelbrot(counts, size, rounds) {
    let total = 0;
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const cx = 3 * column / size - 2, cy = 3 * row / size - 1.5;
        let x = 0, y = 0, count = 0;
        while (count < rounds && x * x + y * y < 4) {
          const next = x * x - y * y + cx;
          y = 2 * x * y + cy;
          x = next;
          count++;
        }
        counts[row * size + column] = count;
        total += count;
      }
    }
    return total;
  }

  function life(cells, after, size) {
    let alive = 0;
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        let near = 0;
        for (let dy = -1; dy < 2; dy++) {
          for (let dx = -1; dx < 2; dx++) {
            near += cells[(y + dy + size) % size * size + (x + dx + size) % size];
          }
        }
        const here = cells[y * size + x];
        after[y * size + x] = near === 3 || (near === 4 && here === 1) ? 1 : 0;
        alive += after[y * size + x];
      }
    }
    return alive;
  }

  function sieve(marks) {
    let found = 0;
    for (let n = 0; n < marks.length; n++) marks[n] = 1;
    for (let n = 2; n < marks.length; n++) {
      if (marks[n]) {
        found++;
        for (let multiple = 2 * n; multiple < marks.length; multiple += n) marks[multiple] = 0;
      }
    }
    return found;
  }

  function flock(x, y, vx, vy, reach) {
    const n = x.length;
    let seen = 0;
    for (let i = 0; i < n; i++) {
      let count = 0, cx = 0, cy = 0;
      for (let j = 0; j < n; j++) {
        const dx = x[j] - x[i], dy = y[j] - y[i];
        if (i !== j && dx * dx + dy * dy < reach * reach) {
          count++;
          cx += dx;
          cy += dy;
        }
      }
      if (count) {
        vx[i] = cx / count;
        vy[i] = cy / count;
      }
      seen += count;
    }
    return seen;
  }

  function waves(height, speed, size) {
    for (let y = 1; y < size - 1; y++) {
      for (let at = y * size + 1; at < y * size + size - 1; at++) {
        const around = height[at - 1] + height[at + 1] + height[at - size] + height[at + size];
        speed[at] += around / 4 - height[at];
      }
    }
    for (let at = 0; at < height.length; at++) height[at] += speed[at] * 0.5;
    return height[size + 1];
  }

  function edits(a, b, row) {
    for (let j = 0; j < row.length; j++) row[j] = j;
    for (let i = 0; i < a.length; i++) {
      const letter = a[i];
      let corner = row[0];
      row[0] = i + 1;
      for (let j = 0; j < b.length; j++) {
        const cost = Math.min(row[j] + 1, row[j + 1] + 1, corner + (letter !== b[j] ? 1 : 0));
        corner = row[j + 1];
        row[j + 1] = cost;
      }
    }
    return row[row.length - 1];
  }

  function collatz(limit) {
    let longest = 0;
    for (let start = 1; start < limit; start++) {
      let steps = 0;
      for (let n = start; n !== 1; steps++) n = n & 1 ? 3 * n + 1 : n >> 1;
      longest = Math.max(longest, steps);
    }
    return longest;
  }

  const torque = (angle, speed) => -9.81 * Math.sin(angle) - 0.001 * speed;

  function pendulums(angles, steps, dt) {
    let total = 0;
    for (let i = 0; i < angles.length; i++) {
      let angle = angles[i], speed = 0;
      for (let step = 0; step < steps; step++) {
        speed += torque(angle, speed) * dt;
        angle += speed * dt;
      }
      total += angle;
    }
    return total;
  }

  function maze(walls, steps, queue, size) {
    const [across, down] = [[1, 0, -1, 0], [0, 1, 0, -1]];
    steps.fill(-1);
    steps[0] = queue[0] = 0;
    let head = 0, tail = 1;
    while (head < tail) {
      const at = queue[head++], y = at / size | 0, x = at % size;
      for (let side = 0; side < 4; side++) {
        const toX = x + across[side], toY = y + down[side];
        if (toX < 0 || toX >= size || toY < 0 || toY >= size) continue;
        const beside = toY * size + toX;
        if (walls[beside] < 7 && steps[beside] < 0) {
          steps[beside] = steps[at] + 1;
          queue[tail++] = beside;
        }
      }
    }
    return tail;
  }

  function sorting(given, items) {
    let moves = 0;
    for (let i = 0; i < given.length; i++) {
      const item = given[i];
      let j = i;
      for (; j > 0 && items[j - 1] > item; j--, moves++) items[j] = items[j - 1];
      items[j] = item;
    }
    return moves;
  }

  function matrices(a, b, product, size) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) {
        let total = 0;
        for (let k = 0; k < size; k++) total += a[i * size + k] * b[k * size + j];
        product[i * size + j] = total;
      }
    }
    return product[product.length - 1];
  }

  function cloth(x, y, ends, rest, rounds) {
    for (let round = 0; round < rounds; round++) {
      for (let at = 0; at + 1 < ends.length; at += 2) {
        const a = ends[at], b = ends[at + 1];
        const dx = x[b] - x[a], dy = y[b] - y[a];
        const share = 0.5 - 0.5 * rest / (Math.sqrt(dx * dx + dy * dy) + 0.001);
        x[a] += dx * share;
        y[a] += dy * share;
        x[b] -= dx * share;
        y[b] -= dy * share;
      }
    }
    return x[0];
  }

  function sandpile(grains, size, added) {
    grains.fill(0);
    grains[(size >> 1) * size + (size >> 1)] = added;
    let topples = 0, before = -1;
    while (topples !== before) {
      before = topples;
      for (let y = 1; y < size - 1; y++) {
        for (let x = 1; x < size - 1; x++) {
          const at = y * size + x;
          if (grains[at] < 4) continue;
          const share = grains[at] >> 2;
          grains[at] &= 3;
          grains[at - 1] += share;
          grains[at + 1] += share;
          grains[at - size] += share;
          grains[at + size] += share;
          topples++;
        }
      }
    }
    return topples;
  }

  function magnet(spins, size, sweeps, warmth) {
    spins.fill(1);
    let state = 1, total = 0;
    for (let sweep = 0; sweep < sweeps; sweep++) {
      for (let y = 0; y < size; y++) {
        for (let x = 0; x < size; x++) {
          const at = y * size + x;
          let near = spins[y * size + (x + 1) % size] + spins[y * size + (x + size - 1) % size];
          near += spins[(y + 1) % size * size + x] + spins[(y + size - 1) % size * size + x];
          state = Math.imul(state, 1664525) + 1013904223 >>> 0;
          const cost = 2 * spins[at] * near;
          if (cost <= 0 || state / 2 ** 32 < Math.exp(-cost / warmth)) spins[at] *= -1;
          total += spins[at];
        }
      }
    }
    return total;
  }

  function drift(xs, ys, counts, size) {
    counts.fill(0);
    for (let i = 0; i < xs.length; i++) {
      const x = xs[i] + 0.01 * (ys[i] - 0.5);
      xs[i] = x - Math.floor(x);
      counts[(ys[i] * size | 0) * size + (xs[i] * size | 0)]++;
    }
    return counts[0];
  }

  function lorenz(trail, dt) {
    let x = 1, y = 1, z = 1;
    for (let at = 0; at < trail.length; at++) {
      const u = x + 10 * (y - x) * dt / 2, v = y + (x * (28 - z) - y) * dt / 2;
      const w = z + (x * y - 8 / 3 * z) * dt / 2;
      x += 10 * (v - u) * dt;
      y += (u * (28 - w) - v) * dt;
      z += (u * v - 8 / 3 * w) * dt;
      trail[at] = x;
    }
    return trail[1000];
  }

  function clusters(xs, ys, centres, labels) {
    let spread = 0;
    for (let i = 0; i < xs.length; i++) {
      let least = Infinity;
      for (let k = 0; k < centres.length >> 1; k++) {
        const dx = xs[i] - centres[2 * k], dy = ys[i] - centres[2 * k + 1];
        const gap = dx * dx + dy * dy;
        if (gap < least) {
          least = gap;
          labels[i] = k;
        }
      }
      spread += least;
    }
    return spread;
  }

  function blur(image, after, size, reach) {
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        const bottom = Math.min(y + reach + 1, size), right = Math.min(x + reach + 1, size);
        let total = 0, count = 0;
        for (let row = Math.max(y - reach, 0); row < bottom; row++) {
          for (let column = Math.max(x - reach, 0); column < right; column++) {
            total += image[row * size + column];
            count++;
          }
        }
        after[y * size + x] = total / count | 0;
      }
    }
    return after[size + 1];
  }

  function density(samples, heights, width) {
    for (let at = 0; at < heights.length; at++) {
      const x = at / heights.length;
      let total = 0;
      for (let i = 0; i < samples.length; i++) {
        const away = (samples[i] - x) / width;
        total += Math.exp(-0.5 * away * away);
      }
      heights[at] = total / samples.length;
    }
    return heights[1];
  }

  function neurons(rates, steps, dt) {
    const n = rates.length;
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < n; i++) {
        const drive = 1.5 * rates[i ? i - 1 : n - 1] - rates[i + 1 < n ? i + 1 : 0];
        rates[i] += dt * (Math.tanh(drive) - rates[i]) + 0.01 * Math.exp(-drive * drive);
      }
    }
    return rates[0];
  }

  const floats = (length, seed) =>
    Float64Array.from({ length }, (_, at) => (at * 7919 + seed) % 1009 / 1009);
  const small = (length, seed, below) => Uint8Array.from(floats(length, seed), (x) => x * below);

  const integers = (length) => new Int32Array(length);

  return {
    gravity: [gravity, ...[0, 1, 2, 3].map((seed) => floats(300, seed * 331)), 0.001],
    diffusion: [diffusion, floats(200 * 200, 1), floats(200 * 200, 2), 200],
    mandelbrot: [mandelbrot, new Uint8Array(100 * 100), 100, 50],
    life: [life, small(100 * 100, 1, 2), new Uint8Array(100 * 100), 100],
    sieve: [sieve, new Uint8Array(100000)],
    flock: [flock, ...[0, 1, 2, 3].map((seed) => floats(500, seed * 331)), 0.1],
    waves: [waves, floats(256 * 256, 1), floats(256 * 256, 2), 256],
    edits: [edits, small(300, 1, 4), small(300, 500, 5), integers(301)],
    collatz: [collatz, 3000],
    pendulums: [pendulums, floats(100, 1), 300, 0.01],
    maze: [maze, small(150 * 150, 1, 8), integers(150 * 150), integers(150 * 150), 150],
    sorting: [sorting, floats(600, 1), floats(600, 2)],
    matrices: [matrices, ...[0, 1, 2].map((seed) => floats(50 * 50, seed)), 50],
    cloth: [cloth, floats(250, 1), floats(250, 500), small(2000, 1, 250), 0.3, 20],
    sandpile: [sandpile, integers(31 * 31), 31, 1000],
    magnet: [magnet, integers(50 * 50), 50, 8, 2.5],
    drift: [drift, floats(20000, 1), floats(20000, 500), integers(40 * 40), 40],
    lorenz: [lorenz, floats(10000, 1), 0.002],
    clusters: [clusters, floats(3000, 1), floats(3000, 500), floats(32, 7), new Uint8Array(3000)],
    blur: [blur, small(70 * 70, 1, 256), new Uint8Array(70 * 70), 70, 2],
    density: [density, floats(300, 1), floats(100, 2), 0.1],
    neurons: [neurons, floats(200, 1), 50, 0.1],
  };
})();
