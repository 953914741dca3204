// Labels keep their size at any zoom, so where there is no room for all, the first ones get it.

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const boxAround = ({ x, y }, width, height) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

export class Room {
  #taken = [];

  hold(box) {
    this.#taken.push(box);
  }

  isFree(box) {
    return !this.#taken.some((other) => overlap(box, other));
  }

  // Holds the first of these boxes that is free, and gives its index, or -1.
  takeOneOf(boxes) {
    const index = boxes.findIndex((box) => this.isFree(box));
    if (index >= 0) this.hold(boxes[index]);
    return index;
  }
}
